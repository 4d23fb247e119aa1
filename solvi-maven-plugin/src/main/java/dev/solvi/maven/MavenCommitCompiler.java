package dev.solvi.maven;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.solvi.launcher.CommitCompiler;
import dev.solvi.launcher.LaunchException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Model;
import org.apache.maven.model.io.xpp3.MavenXpp3Reader;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.pull.XmlPullParserException;
import org.eclipse.aether.SessionData;

/** Compiles another commit with the running Maven, its JDK and its settings. */
record MavenCommitCompiler(MavenSession session, MavenProject project, MojoExecution execution)
    implements CommitCompiler {
  /** Checks that change no class, and that an old commit may no longer pass. */
  private static final List<String> SKIPPED =
      List.of("maven.test", "solvi", "enforcer", "checkstyle", "spotless.check", "pmd");

  private static final String COMPONENTS =
      """
      <component-set><components><component>
        <role>org.apache.maven.AbstractMavenLifecycleParticipant</role>
        <role-hint>solvi</role-hint>
        <implementation>%s</implementation>
        <requirements><requirement>
          <role>org.apache.maven.project.ProjectDependenciesResolver</role>
          <field-name>resolver</field-name>
        </requirement></requirements>
      </component></components></component-set>
      """;

  /** Climbs past where Maven was started, since the siblings must be those of the commit too. */
  @Override
  public Path rootBuildFile(Path top) throws IOException {
    Path started = session.getRequest().getPom().toPath().toRealPath();
    Path root = started.startsWith(top) ? started : project.getFile().toPath().toRealPath();
    var candidates = new ArrayList<Path>();
    for (MavenProject each = project; each != null; each = each.getParent()) {
      Stream.ofNullable(each.getFile()).forEach(file -> candidates.add(file.toPath()));
    }
    for (Path folder = root.getParent(); folder != null; folder = folder.getParent()) {
      candidates.add(folder.resolve("pom.xml"));
    }
    for (Path pom : candidates) {
      if (Files.isRegularFile(pom) && pom.toRealPath().startsWith(top) && lists(pom, root)) {
        root = pom.toRealPath();
      }
    }
    return root;
  }

  private static boolean lists(Path pom, Path module) throws IOException {
    try (InputStream in = Files.newInputStream(pom)) {
      Model model = new MavenXpp3Reader().read(in, false);
      Path real = pom.toRealPath();
      return model.getModules().stream()
          .map(name -> real.resolveSibling(name).normalize())
          .anyMatch(path -> path.equals(module) || path.resolve("pom.xml").equals(module));
    } catch (XmlPullParserException noPom) {
      return false;
    }
  }

  @Override
  public Path sharedTarget() {
    MavenProject top =
        session.getTopLevelProject() == null ? project : session.getTopLevelProject();
    return MavenModule.baseOf(top).resolve(top.getBuild().getDirectory());
  }

  @Override
  public String module() {
    return EarlierBuildExtension.idOf(project);
  }

  /** Returns the modules of this build that may ask for the commit, so that it is built once. */
  private String modules() {
    String plugin = execution.getPlugin().getKey();
    List<String> ids =
        session.getProjects().stream()
            .filter(each -> project.getPlugin(plugin) == null || each.getPlugin(plugin) != null)
            .map(EarlierBuildExtension::idOf)
            .sorted()
            .toList();
    return String.join(",", ids);
  }

  @Override
  public List<String> settings() throws IOException {
    var maven = new MavenInvocation(session);
    var all = new ArrayList<>(maven.arguments());
    all.add(modules());
    all.add(execution.getVersion());
    Stream.of("maven.version", "java.home", "java.runtime.version", "file.encoding")
        .forEach(name -> all.add(session.getSystemProperties().getProperty(name, "")));
    for (Path file : maven.files().values()) {
      all.add(Files.readString(file, ISO_8859_1));
    }
    return all;
  }

  @Override
  public ProcessBuilder command(Path tree, Path buildFile, Path report, Path scratch)
      throws IOException {
    var maven = new MavenInvocation(session);
    if (!Files.isExecutable(maven.executable())) {
      throw new LaunchException(
          "the running Maven has no " + maven.executable() + "; run the goal from a command line");
    }
    var words =
        new ArrayList<>(List.of(maven.executable().toString(), "-B", "-f", buildFile.toString()));
    maven.files().forEach((flag, file) -> words.addAll(List.of(flag, file.toString())));
    words.addAll(maven.arguments());
    if (session.isOffline()) {
      words.add("-o");
    }
    SKIPPED.forEach(check -> words.add("-D" + check + ".skip=true"));
    words.add("-Dmaven.build.cache.enabled=false");
    words.add("-Dstyle.color=never");
    words.add("-Dmaven.ext.class.path=" + writeExtension(scratch.resolve("extension")));
    words.add("process-classes");
    Path folder = requireNonNull(buildFile.getParent());
    endTheSearchForConfiguration(folder, tree);

    var command = new ProcessBuilder(words).directory(folder.toFile());
    Map<String, String> variables = command.environment();
    // These may name goals, or today's project.
    List.of("MAVEN_ARGS", "MAVEN_CONFIG", "MAVEN_BASEDIR", "MAVEN_DEBUG_OPTS")
        .forEach(variables::remove);
    variables.computeIfPresent(
        "MAVEN_OPTS", (name, flags) -> flags.replaceAll("-(agentlib:|Xrun)jdwp\\S*", ""));
    variables.put("JAVA_HOME", System.getProperty("java.home"));
    variables.put(EarlierBuildExtension.MODULES, modules());
    variables.put(EarlierBuildExtension.TREE, tree.toString());
    variables.put(EarlierBuildExtension.REPORT, report.toString());
    variables.put(EarlierBuildExtension.PARENT, Long.toString(ProcessHandle.current().pid()));
    return command;
  }

  /** Maven looks upwards for a {@code .mvn}, and above the tree it would find today's. */
  private static void endTheSearchForConfiguration(Path start, Path tree) throws IOException {
    for (Path folder = start;
        folder != null && folder.startsWith(tree);
        folder = folder.getParent()) {
      if (Files.isDirectory(folder.resolve(".mvn"))) {
        return;
      }
    }
    Files.createDirectory(start.resolve(".mvn"));
  }

  private static Path writeExtension(Path folder) throws IOException {
    Class<?> type = EarlierBuildExtension.class;
    String name = type.getSimpleName() + ".class";
    try (InputStream in = requireNonNull(type.getResourceAsStream(name))) {
      Path home = Files.createDirectories(folder.resolve(type.getPackageName().replace('.', '/')));
      Files.copy(in, home.resolve(name));
    }
    Files.writeString(
        Files.createDirectories(folder.resolve("META-INF/plexus")).resolve("components.xml"),
        COMPONENTS.formatted(type.getName()));
    return folder;
  }

  @Override
  public List<String> causeIn(List<String> log) {
    List<String> errors =
        log.stream()
            .filter(line -> line.contains("[ERROR]") || line.contains("[FATAL]"))
            .map(line -> line.replaceFirst(".*?(\\[(ERROR|FATAL)] *)+", ""))
            .takeWhile(line -> !line.startsWith("To see the full stack trace"))
            .map(line -> line.replace("-> [Help 1]", "").strip())
            .filter(line -> !line.isEmpty() && !line.startsWith("COMPILATION ERROR"))
            .toList();
    return (errors.isEmpty() ? log.subList(Math.max(0, log.size() - 3), log.size()) : errors)
        .stream()
            .distinct()
            .limit(3)
            .map(line -> line.length() > 400 ? line.substring(0, 400) + "..." : line)
            .toList();
  }

  @Override
  @SuppressWarnings("unchecked") // only this method puts anything under that key
  public Map<String, String> failures() {
    SessionData data = session.getRepositorySession().getData();
    String key = MavenCommitCompiler.class.getName();
    data.set(key, null, new ConcurrentHashMap<String, String>());
    return (Map<String, String>) data.get(key);
  }
}
