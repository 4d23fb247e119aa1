package dev.solvi.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Waits for forks to come and go. */
final class ForkProcesses {
  private static final long POLL_MILLIS = 100;

  private ForkProcesses() {}

  /** Returns the process that writes its id, as a line, to the file within a minute. */
  static ProcessHandle awaitPid(Path file) throws IOException, InterruptedException {
    for (long waited = 0; waited < 60_000; waited += POLL_MILLIS) {
      String line = Files.exists(file) ? Files.readString(file) : "";
      if (line.endsWith("\n")) {
        return ProcessHandle.of(Long.parseLong(line.strip())).orElseThrow();
      }
      Thread.sleep(POLL_MILLIS);
    }
    throw new AssertionError("no process wrote " + file);
  }

  /** Whether the process ends within ten seconds. If not, it is killed. */
  static boolean endsSoon(ProcessHandle process) throws InterruptedException {
    for (long waited = 0; waited < 10_000; waited += POLL_MILLIS) {
      // In a container nobody may reap an orphan, which then counts as alive but has no command.
      if (!process.isAlive() || process.info().command().isEmpty()) {
        return true;
      }
      Thread.sleep(POLL_MILLIS);
    }
    process.destroyForcibly();
    return false;
  }
}
