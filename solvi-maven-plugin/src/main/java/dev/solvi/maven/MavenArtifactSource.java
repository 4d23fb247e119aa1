package dev.solvi.maven;

import dev.solvi.engine.internal.protocol.EarlierBuildFiles;
import dev.solvi.launcher.ArtifactSource;
import dev.solvi.launcher.LaunchException;
import dev.solvi.launcher.Library;
import dev.solvi.launcher.Options;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.maven.RepositoryUtils;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.logging.Log;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectBuilder;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.graph.Exclusion;
import org.eclipse.aether.repository.LocalArtifactRequest;
import org.eclipse.aether.repository.RemoteRepository;
import org.eclipse.aether.resolution.ArtifactRequest;
import org.eclipse.aether.resolution.ArtifactResolutionException;
import org.eclipse.aether.resolution.ArtifactResult;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.resolution.DependencyResolutionException;

/**
 * Resolves solvi's on-demand libraries, and the user's earlier releases, from Maven repositories.
 */
record MavenArtifactSource(
    RepositorySystem system,
    ProjectBuilder builder,
    MavenSession session,
    MavenProject project,
    MojoExecution execution,
    Log log)
    implements ArtifactSource {
  private static final String VERSION = "\\d[\\w.+-]*(?<!\\.[jw]ar)";

  /** Returns those of the artifacts that belong on a class path. */
  static List<Library> onClassPath(Collection<Artifact> artifacts) {
    return artifacts.stream()
        .filter(each -> each.getFile() != null && each.getArtifactHandler().isAddedToClasspath())
        .map(
            each ->
                new Library(
                    each.getGroupId(),
                    each.getArtifactId(),
                    each.getBaseVersion(),
                    each.getFile().toPath()))
        .toList();
  }

  @Override
  public List<Library> bundled() {
    return onClassPath(execution.getMojoDescriptor().getPluginDescriptor().getArtifacts());
  }

  @Override
  public Path fetch(String coordinates, String purpose) {
    return resolve(
        coordinates,
        purpose,
        "Online, mvn solvi:prefetch fetches all of solvi's own libraries, and mvn dependency:get -Dartifact=%s just this one"
            .formatted(coordinates));
  }

  @Override
  public List<Library> fetchWithDependencies(
      String coordinates, List<String> excluded, String purpose) {
    List<Exclusion> exclusions =
        excluded.stream()
            .map(key -> key.split(":", 2))
            .map(parts -> new Exclusion(parts[0], parts[1], "*", "*"))
            .toList();
    var root =
        new Dependency(new DefaultArtifact(coordinates), Artifact.SCOPE_RUNTIME, false, exclusions);
    var request = new DependencyRequest(new CollectRequest(root, repositories()), null);
    try {
      return system
          .resolveDependencies(earlierLibraries().outsideTheReactor(), request)
          .getArtifactResults()
          .stream()
          .map(ArtifactResult::getArtifact)
          .filter(each -> each.getExtension().equals("jar"))
          .map(
              each ->
                  new Library(
                      each.getGroupId(),
                      each.getArtifactId(),
                      each.getBaseVersion(),
                      each.getFile().toPath()))
          .toList();
    } catch (DependencyResolutionException e) {
      throw unavailable(
          coordinates, purpose, "Online, mvn solvi:prefetch with the same options fetches it", e);
    }
  }

  /** Takes a version of this module, or any artifact's coordinates. */
  @Override
  public Optional<EarlierBuildFiles> release(String entry) {
    if (entry.matches(VERSION)) {
      return Optional.of(withLibrariesAndSources(modulesAt(entry), "version " + entry));
    }
    return entry.matches("\\S+:\\S+:" + VERSION)
        ? Optional.of(withLibrariesAndSources(Map.of(entry, released(entry)), entry))
        : Optional.empty();
  }

  /**
   * Returns a version of this module, and of the modules that it uses and is versioned with. Else
   * the earlier build would use today's, and an edit in one would not show as a change of code.
   */
  private Map<String, Path> modulesAt(String version) {
    var jars = new LinkedHashMap<String, Path>();
    for (Artifact module : Stream.concat(Stream.of(project.getArtifact()), siblings()).toList()) {
      String type = module.getArtifactHandler().getExtension();
      String name = String.join(":", module.getGroupId(), module.getArtifactId(), type, version);
      try {
        jars.put(name, released(name));
      } catch (LaunchException e) {
        if (session.getAllProjects().size() == 1 && module.equals(project.getArtifact())) {
          throw e;
        }
        log.warn("Going on without " + name + ", as that module may be newer. " + e.getMessage());
      }
    }
    return jars;
  }

  /** Takes jars by their coordinates. The first one's POM names the libraries of all. */
  private EarlierBuildFiles withLibrariesAndSources(Map<String, Path> jars, String label) {
    List<EarlierBuildFiles.Jar> libraries =
        jars.keySet().stream()
            .findFirst()
            .flatMap(first -> published(first, "pom", ""))
            .map(pom -> earlierLibraries().of(pom, label, this::isModule))
            .orElse(List.of());
    List<Path> sources =
        jars.keySet().stream().flatMap(jar -> published(jar, "jar", "sources").stream()).toList();
    return new EarlierBuildFiles(List.copyOf(jars.values()), libraries, sources, label);
  }

  /** Returns another file of an artifact, if there is one. */
  private Optional<Path> published(String coordinates, String extension, String classifier) {
    var main = new DefaultArtifact(coordinates);
    try {
      return Optional.of(
          released(
              String.join(
                      ":",
                      main.getGroupId(),
                      main.getArtifactId(),
                      extension,
                      classifier,
                      main.getVersion())
                  .replace("::", ":")));
    } catch (LaunchException e) {
      log.debug(e);
      return Optional.empty();
    }
  }

  @Override
  public List<EarlierBuildFiles.Jar> librariesOf(Path pom, Path jar) {
    return earlierLibraries().of(pom, jar.toFile().getName(), this::isModule);
  }

  private EarlierLibraries earlierLibraries() {
    return new EarlierLibraries(system, builder, session, project, log);
  }

  @Override
  public boolean isModule(String name) {
    return session.getAllProjects().stream()
        .map(EarlierBuildExtension::idOf)
        .anyMatch(name::equals);
  }

  @Override
  public boolean sharesItsVersion(String artifact) {
    return session.getAllProjects().stream()
        .filter(module -> module.getArtifactId().equals(artifact))
        .anyMatch(module -> module.getVersion().equals(project.getVersion()));
  }

  @Override
  public boolean isInstalledWork(String version) {
    var request =
        new LocalArtifactRequest(
            RepositoryUtils.toArtifact(project.getArtifact()), List.of(), null);
    RepositorySystemSession local = session.getRepositorySession();
    // Asked of no remote repository, a file that was downloaded is not available.
    return version.equals(project.getVersion())
        && local.getLocalRepositoryManager().find(local, request).isAvailable();
  }

  /** Returns the jars of the {@code <dependency>} elements in Surefire's configuration. */
  List<Path> withTheirDependencies(List<ConfigurationElement> elements) {
    var jars = new ArrayList<Path>();
    for (ConfigurationElement element : elements) {
      var request =
          new DependencyRequest(
              new CollectRequest(dependency(element), project.getRemoteProjectRepositories()),
              null);
      try {
        system
            .resolveDependencies(session.getRepositorySession(), request)
            .getArtifactResults()
            .forEach(result -> jars.add(result.getArtifact().getFile().toPath()));
      } catch (DependencyResolutionException e) {
        throw new LaunchException(
            "solvi cannot get Surefire's additionalClasspathDependencies: " + e.getMessage(), e);
      }
    }
    return jars;
  }

  private static Dependency dependency(ConfigurationElement element) {
    Map<String, String> parts = element.map();
    var artifact =
        new DefaultArtifact(
            parts.get("groupId"),
            parts.get("artifactId"),
            parts.get("classifier"),
            "jar",
            parts.get("version"));
    List<Exclusion> exclusions =
        element
            .child("exclusions")
            .children()
            .map(ConfigurationElement::map)
            .map(
                excluded ->
                    new Exclusion(excluded.get("groupId"), excluded.get("artifactId"), "*", "*"))
            .toList();
    return new Dependency(artifact, Artifact.SCOPE_RUNTIME, false, exclusions);
  }

  private Stream<Artifact> siblings() {
    List<String> groups = session.getAllProjects().stream().map(MavenProject::getGroupId).toList();
    return project.getArtifacts().stream()
        .filter(used -> groups.contains(used.getGroupId()) && !used.hasClassifier())
        .filter(used -> used.getBaseVersion().equals(project.getVersion()));
  }

  private Path released(String coordinates) {
    return resolve(
        coordinates,
        "for " + Options.AGAINST,
        "If it was never published, build its commit with " + Options.AGAINST + "=git:REVISION");
  }

  /** Returns the plugin's repositories and the project's. */
  private List<RemoteRepository> repositories() {
    return Stream.concat(
            project.getRemotePluginRepositories().stream(),
            project.getRemoteProjectRepositories().stream())
        .distinct()
        .toList();
  }

  private Path resolve(String coordinates, String purpose, String advice) {
    var request = new ArtifactRequest(new DefaultArtifact(coordinates), repositories(), null);
    try {
      return system
          .resolveArtifact(earlierLibraries().outsideTheReactor(), request)
          .getArtifact()
          .getFile()
          .toPath();
    } catch (ArtifactResolutionException e) {
      throw unavailable(coordinates, purpose, advice, e);
    }
  }

  private LaunchException unavailable(
      String coordinates, String purpose, String advice, Exception e) {
    String why = session.isOffline() ? " offline" : " (" + e.getMessage() + ")";
    return new LaunchException(
        "solvi needs %s %s, and cannot get it%s. %s".formatted(coordinates, purpose, why, advice),
        e);
  }
}
