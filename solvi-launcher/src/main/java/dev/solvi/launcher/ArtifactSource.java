package dev.solvi.launcher;

import dev.solvi.engine.internal.protocol.EarlierBuildFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Gets jars from the build tool's repositories. It throws a {@link LaunchException} if it cannot.
 */
public interface ArtifactSource {
  /** Returns the front end's own libraries, among which are the engine and all that it needs. */
  List<Library> bundled();

  /**
   * Returns the jar of {@code group:artifact:version}.
   *
   * @param purpose completes "solvi needs the library ..." in the error
   */
  Path fetch(String coordinates, String purpose);

  /**
   * Returns a library with all that it needs, in the versions that it was built with.
   *
   * @param excluded each as {@code group:artifact}
   */
  List<Library> fetchWithDependencies(String coordinates, List<String> excluded, String purpose);

  /** Returns the published build that an entry of {@code against} names, if it names one. */
  Optional<EarlierBuildFiles> release(String entry);

  /** Returns the libraries that the POM of a jar names; none if they cannot be had. */
  List<EarlierBuildFiles.Jar> librariesOf(Path pom, Path jar);

  /** Whether {@code group:artifact} is one of the project's own modules. */
  boolean isModule(String name);

  /** Whether an artifact, named without its group, is this module or is released with it. */
  boolean sharesItsVersion(String artifact);

  /** Whether this module still has a version, and its jar of that version is a local build's. */
  boolean isInstalledWork(String version);
}
