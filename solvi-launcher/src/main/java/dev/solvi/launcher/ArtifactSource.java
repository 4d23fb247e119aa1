package dev.solvi.launcher;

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

  /** Returns the jars of the published build that an entry of {@code against} names, if any. */
  Optional<List<Path>> release(String entry);
}
