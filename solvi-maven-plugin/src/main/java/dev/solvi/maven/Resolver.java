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

  /** Returns the jar of a library that solvi needs, given as {@code group:artifact:version}. */
  Path jar(String coordinates, String purpose) throws MojoFailureException {
    return resolve(
        coordinates,
        purpose,
        "Online, mvn solvi:prefetch fetches all of solvi's own libraries, and mvn dependency:get -Dartifact="
            + coordinates
            + " just this one");
  }

  /** Returns the jar of an earlier build of the user's code. */
  Path release(String coordinates) throws MojoFailureException {
    return resolve(
        coordinates,
        "for solvi.against",
        "If it was never published, build its commit and give that jar or classes folder as solvi.against");
  }

  /** Looks in the plugin's repositories and the project's. */
  private Path resolve(String coordinates, String purpose, String advice)
      throws MojoFailureException {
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
          "solvi needs %s %s, and cannot get it%s. %s"
              .formatted(
                  coordinates,
                  purpose,
                  session.isOffline() ? " offline" : " (" + e.getMessage() + ")",
                  advice),
          e);
    }
  }
}
