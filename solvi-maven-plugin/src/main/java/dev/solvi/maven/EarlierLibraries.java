package dev.solvi.maven;

import dev.solvi.engine.internal.protocol.EarlierBuildFiles.Jar;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.maven.RepositoryUtils;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.DependencyManagement;
import org.apache.maven.model.building.ModelBuildingRequest;
import org.apache.maven.plugin.logging.Log;
import org.apache.maven.project.DefaultProjectBuildingRequest;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectBuilder;
import org.apache.maven.project.ProjectBuildingException;
import org.eclipse.aether.DefaultRepositorySystemSession;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.resolution.ArtifactResult;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.resolution.DependencyResolutionException;
import org.eclipse.aether.resolution.DependencyResult;

/** Resolves the libraries that the POM of an earlier build names, as its own build did. */
record EarlierLibraries(
    RepositorySystem system,
    ProjectBuilder builder,
    MavenSession session,
    MavenProject project,
    Log log) {

  /** An earlier build of this very version is in a repository; the reactor has the current one. */
  RepositorySystemSession outsideTheReactor() {
    return new DefaultRepositorySystemSession(session.getRepositorySession())
        .setWorkspaceReader(null);
  }

  /**
   * Returns the libraries; none, with a warning, if any cannot be had.
   *
   * @param isModule tells the project's own modules, which need not have been published
   */
  List<Jar> of(Path pom, String label, Predicate<String> isModule) {
    DependencyResult result;
    try {
      result =
          system.resolveDependencies(
              outsideTheReactor(), new DependencyRequest(dependenciesOf(read(pom)), null));
    } catch (ProjectBuildingException e) {
      return unknown(label, "its POM or a parent of that cannot be read", e);
    } catch (DependencyResolutionException e) {
      result = e.getResult();
      if (!result.getCollectExceptions().isEmpty()) {
        return unknown(label, "the POM of one cannot be read", e);
      }
    }
    var jars = new ArrayList<Jar>();
    for (ArtifactResult each : result.getArtifactResults()) {
      Artifact wanted = each.getRequest().getArtifact();
      String name = wanted.getGroupId() + ":" + wanted.getArtifactId();
      if (!each.isResolved() && !isModule.test(name)) {
        return unknown(label, wanted + " cannot be had", each.getExceptions().get(0));
      }
      // A module's snapshot is whatever was installed last.
      if (each.isResolved()
          && wanted.getExtension().equals("jar")
          && !(isModule.test(name) && wanted.isSnapshot())) {
        jars.add(new Jar(name, wanted.getBaseVersion(), each.getArtifact().getFile().toPath()));
      }
    }
    log.debug("The libraries of " + label + ": " + jars);
    return jars;
  }

  private MavenProject read(Path pom) throws ProjectBuildingException {
    var request = new DefaultProjectBuildingRequest(session.getProjectBuildingRequest());
    request.setRepositorySession(outsideTheReactor());
    request.setRemoteRepositories(project.getRemoteArtifactRepositories());
    request.setValidationLevel(ModelBuildingRequest.VALIDATION_LEVEL_MINIMAL);
    request.setProcessPlugins(false);
    request.setResolveDependencies(false);
    request.setProject(null);
    return builder.build(pom.toFile(), request).getProject();
  }

  private CollectRequest dependenciesOf(MavenProject earlier) {
    DependencyManagement managed = earlier.getDependencyManagement();
    var request =
        new CollectRequest(
            converted(earlier.getDependencies()).stream()
                .filter(dependency -> !dependency.getScope().equals("test"))
                .toList(),
            converted(
                Optional.ofNullable(managed)
                    .map(DependencyManagement::getDependencies)
                    .orElse(List.of())),
            earlier.getRemoteProjectRepositories());
    return request.setRootArtifact(RepositoryUtils.toArtifact(earlier.getArtifact()));
  }

  private List<Dependency> converted(List<org.apache.maven.model.Dependency> declared) {
    var types = session.getRepositorySession().getArtifactTypeRegistry();
    return declared.stream().map(each -> RepositoryUtils.toDependency(each, types)).toList();
  }

  private List<Jar> unknown(String label, String why, Exception cause) {
    log.warn(
        "%s runs on today's libraries, as its own are not known: %s%s"
            .formatted(label, why, session.isOffline() ? " offline" : ""));
    log.debug(cause);
    return List.of();
  }
}
