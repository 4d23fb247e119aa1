package dev.solvi.launcher;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;

/** A process that ends, with all that it has started, when it is closed or this JVM exits. */
final class ChildProcess implements AutoCloseable {
  private final Process process;
  private final Thread hook = new Thread(this::kill, "solvi-kill");

  /** Starts the command with nothing on its input, so that it cannot wait for an answer. */
  ChildProcess(ProcessBuilder command) throws IOException {
    process = command.start();
    try {
      Runtime.getRuntime().addShutdownHook(hook);
    } catch (IllegalStateException shuttingDown) {
      kill();
      throw interrupted();
    }
    process.getOutputStream().close();
  }

  Process process() {
    return process;
  }

  int exitCode() throws InterruptedIOException {
    try {
      return process.waitFor();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw interrupted();
    }
  }

  private void kill() {
    if (process.isAlive()) {
      List<ProcessHandle> descendants = process.descendants().toList();
      process.destroyForcibly();
      descendants.forEach(ProcessHandle::destroyForcibly);
    }
  }

  private static InterruptedIOException interrupted() {
    return new InterruptedIOException("the build was interrupted");
  }

  @Override
  public void close() throws InterruptedIOException {
    kill();
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException shuttingDown) {
      throw interrupted();
    }
  }
}
