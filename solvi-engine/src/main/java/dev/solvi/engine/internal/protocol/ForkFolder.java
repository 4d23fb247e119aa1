package dev.solvi.engine.internal.protocol;

import dev.solvi.internal.text.StagedFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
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

  /** Has the launcher print a line at once, while the goal goes on. It prints no line twice. */
  public void announce(String line) {
    try {
      Files.writeString(
          folder.resolve("notices"),
          line.replace('\n', ' ') + "\n",
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the whole lines that have been announced. */
  public List<String> notices() throws IOException {
    Path file = folder.resolve("notices");
    String text =
        Files.exists(file) ? new String(Files.readAllBytes(file), StandardCharsets.UTF_8) : "";
    return text.substring(0, text.lastIndexOf('\n') + 1).lines().toList();
  }
}
