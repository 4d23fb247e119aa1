package dev.solvi.maven;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.inject.Inject;
import org.apache.maven.AbstractMavenLifecycleParticipant;
import org.apache.maven.MavenExecutionException;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.DefaultDependencyResolutionRequest;
import org.apache.maven.project.DependencyResolutionException;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectDependenciesResolver;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.graph.Dependency;

/**
 * Runs inside the Maven that compiles an earlier commit. It narrows that build to the modules that
 * are wanted, takes solvi out of it, and writes the report that {@link
 * dev.solvi.launcher.CommitCompiler#command} describes.
 *
 * <p>{@link MavenCommitCompiler} hands that Maven this one class file, so it can use no other class
 * of solvi's, not even a nested one.
 */
public final class EarlierBuildExtension extends AbstractMavenLifecycleParticipant {
  static final String MODULES = "SOLVI_EARLIER_MODULES";
  static final String TREE = "SOLVI_EARLIER_TREE";
  static final String REPORT = "SOLVI_EARLIER_REPORT";
  static final String PARENT = "SOLVI_EARLIER_PARENT";

  @Inject ProjectDependenciesResolver resolver;

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // nothing is left to hear of it after a halt
  public void afterProjectsRead(MavenSession session) throws MavenExecutionException {
    ProcessHandle.of(Long.parseLong(variable(PARENT)))
        .ifPresent(parent -> parent.onExit().thenRun(EarlierBuildExtension::halt));
    var needed = new HashSet<MavenProject>();
    for (MavenProject module : wanted(session)) {
      needed.add(module);
      needed.addAll(session.getProjectDependencyGraph().getUpstreamProjects(module, true));
    }
    var projects = new ArrayList<>(session.getProjects());
    projects.retainAll(needed);
    for (MavenProject project : projects) {
      project.getBuild().getPlugins().removeIf(plugin -> plugin.getGroupId().equals("dev.solvi"));
      project.getBuild().flushPluginMap();
      if (inTree(project.getBuild().getOutputDirectory()).isAbsolute()) {
        throw new MavenExecutionException(
            idOf(project)
                + " compiles into a folder outside the project, where today's classes may be",
            project.getFile());
      }
    }
    if (projects.isEmpty()) {
      write(List.of());
      Runtime.getRuntime().halt(0); // Maven has no way to build nothing
    }
    session.setProjects(projects);
  }

  /** A Maven that was killed cannot stop this one. */
  private static void halt() {
    ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
    Runtime.getRuntime().halt(1);
  }

  @Override
  public void afterSessionEnd(MavenSession session) throws MavenExecutionException {
    if (session.getResult().hasExceptions()) {
      return;
    }
    var lines = new ArrayList<String>();
    var modules = new TreeMap<String, MavenProject>();
    session.getProjects().forEach(project -> modules.put(idOf(project), project));
    for (MavenProject module : wanted(session)) {
      addCode(lines, module, module);
      addDependencies(lines, module, modules, session);
    }
    write(lines);
  }

  private void addDependencies(
      List<String> lines,
      MavenProject module,
      Map<String, MavenProject> modules,
      MavenSession session)
      throws MavenExecutionException {
    var request = new DefaultDependencyResolutionRequest(module, session.getRepositorySession());
    request.setResolutionFilter(
        (node, parents) ->
            node.getDependency() == null || !node.getDependency().getScope().equals("test"));
    try {
      for (Dependency dependency : resolver.resolve(request).getResolvedDependencies()) {
        Artifact jar = dependency.getArtifact();
        String name = jar.getGroupId() + ":" + jar.getArtifactId();
        MavenProject sibling = modules.get(name);
        if (sibling != null && sibling.getVersion().equals(jar.getBaseVersion())) {
          addCode(lines, module, sibling);
        } else if (jar.getExtension().equals("jar")) {
          add(
              lines,
              module,
              "library\t" + name + "\t" + jar.getBaseVersion(),
              jar.getFile().getPath());
        }
      }
    } catch (DependencyResolutionException e) {
      throw new MavenExecutionException(e.getMessage(), e);
    }
  }

  private static void addCode(List<String> lines, MavenProject module, MavenProject owner) {
    add(lines, module, "classes\t\t", owner.getBuild().getOutputDirectory());
    owner.getCompileSourceRoots().forEach(root -> add(lines, module, "sources\t\t", root));
    add(lines, module, "sources\t\t", new File(owner.getBasedir(), "src/main/kotlin").getPath());
  }

  private static void add(List<String> lines, MavenProject module, String what, String path) {
    String line = idOf(module) + "\t" + what + "\t" + inTree(path);
    if (new File(path).exists() && !lines.contains(line)) {
      lines.add(line);
    }
  }

  private static void write(List<String> lines) throws MavenExecutionException {
    try {
      Files.write(Path.of(variable(REPORT)), lines);
    } catch (IOException e) {
      throw new MavenExecutionException("solvi cannot write " + variable(REPORT), e);
    }
  }

  private static List<MavenProject> wanted(MavenSession session) {
    List<String> ids = List.of(variable(MODULES).split(",", -1));
    return session.getProjects().stream().filter(each -> ids.contains(idOf(each))).toList();
  }

  private static Path inTree(String file) {
    Path tree = Path.of(variable(TREE));
    Path path = Path.of(file).toAbsolutePath().normalize();
    return path.startsWith(tree) ? tree.relativize(path) : path;
  }

  private static String variable(String name) {
    return System.getenv().getOrDefault(name, "");
  }

  static String idOf(MavenProject project) {
    return project.getGroupId() + ":" + project.getArtifactId();
  }
}
