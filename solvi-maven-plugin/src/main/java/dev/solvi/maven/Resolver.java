package dev.solvi.maven;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.DefaultRepositorySystemSession;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.repository.RemoteRepository;
import org.eclipse.aether.resolution.ArtifactRequest;
import org.eclipse.aether.resolution.ArtifactResolutionException;

/** Fetches the jars that only some projects need, when one does. */
final class Resolver {
  private final RepositorySystem system;
  private final MavenSession session;
  private final MavenProject project;

  Resolver(RepositorySystem system, MavenSession session, MavenProject project) {
    this.system = system;
    this.session = session;
    this.project = project;
  }

  /**
   * Returns the jar of {@code group:artifact:version}, from the plugin's or the project's
   * repositories.
   */
  Path jar(String coordinates, String purpose) throws MojoFailureException {
    List<RemoteRepository> repositories =
        Stream.concat(
                project.getRemotePluginRepositories().stream(),
                project.getRemoteProjectRepositories().stream())
            .distinct()
            .toList();
    try {
      var request = new ArtifactRequest(new DefaultArtifact(coordinates), repositories, null);
      // An earlier build of this very version is in a repository; the reactor has the current one.
      var outsideTheReactor =
          new DefaultRepositorySystemSession(session.getRepositorySession())
              .setWorkspaceReader(null);
      return system.resolveArtifact(outsideTheReactor, request).getArtifact().getFile().toPath();
    } catch (ArtifactResolutionException e) {
      throw new MojoFailureException(
          "solvi needs %s %s, and cannot get it%s. Online, mvn solvi:prefetch fetches all of solvi's own libraries, and mvn dependency:get -Dartifact=%s just this one"
              .formatted(
                  coordinates,
                  purpose,
                  session.isOffline() ? " offline" : " (" + e.getMessage() + ")",
                  coordinates),
          e);
    }
  }
}
