package dev.solvi.engine.internal.protocol;

import dev.solvi.internal.text.StagedFile;
import java.nio.file.Path;
import java.util.List;

/**
 * The scratch folder through which the launcher and the fork talk. Standard output belongs to the
 * user's code. The request alone comes on standard input, since it may hold a password.
 */
public record ForkFolder(Path folder) {
  /** The class that the fork starts, with the folder as its argument. */
  public static final String MAIN_CLASS = "dev.solvi.engine.internal.worker.ForkMain";

  /** The system property that has the fork write the user's files here until they are whole. */
  public static final String STAGING = StagedFile.FOLDER;

  /** After this many crashes, the fork reports the remaining work as not run. */
  public static final int MAX_CRASHES = 25;

  /** The crashes of earlier forks for the same request. */
  public record Crashes(List<ForkCrash> all) {}

  public Path crashes() {
    return folder.resolve("crashes");
  }

  public Path heartbeat() {
    return folder.resolve("heartbeat");
  }

  public Path outcome() {
    return folder.resolve("outcome");
  }
}
