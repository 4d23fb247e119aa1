package dev.solvi.launcher;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The folder of a diff on Spark, which only its owner can read. An interrupted build removes it
 * too, once the driver has ended.
 */
final class SparkScratch implements Closeable {
  private final ScratchFolder scratch;
  private final Path folder;
  private final Thread hook = new Thread(this::abandon, "solvi-kill");
  private volatile @Nullable Process driver;

  SparkScratch(Path target) throws IOException {
    scratch = ScratchFolder.in(target);
    folder = Files.createTempDirectory(scratch.folder(), "spark");
    Runtime.getRuntime().addShutdownHook(hook);
  }

  Path folder() {
    return folder;
  }

  /** Starts the driver, which does not outlive this folder. */
  Process start(ProcessBuilder command) throws IOException {
    Process started = command.start();
    driver = started;
    return started;
  }

  /** The master ends the executors of a driver that is gone. */
  private void endTheDriver() {
    Process process = driver;
    if (process != null && process.isAlive()) {
      var descendants = process.descendants().toList();
      process.destroyForcibly();
      descendants.forEach(ProcessHandle::destroyForcibly);
      process.onExit().completeOnTimeout(process, 2, TimeUnit.SECONDS).join();
    }
  }

  private void abandon() {
    endTheDriver();
    try {
      ScratchFolder.delete(scratch.folder());
    } catch (IOException ignored) {
      // The next build deletes it.
    }
  }

  @Override
  public void close() throws IOException {
    endTheDriver();
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException shuttingDown) {
      return;
    }
    scratch.close();
  }
}
