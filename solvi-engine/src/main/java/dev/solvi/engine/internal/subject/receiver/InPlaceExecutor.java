package dev.solvi.engine.internal.subject.receiver;

import dev.solvi.engine.internal.calls.CallReplay;
import java.util.List;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.TimeUnit;

/** Runs each task at once on the caller's thread, so that none outlasts its decision. */
final class InPlaceExecutor extends AbstractExecutorService {
  @Override
  public void execute(Runnable task) {
    CallReplay replay = CallReplay.current();
    try {
      if (replay == null) {
        task.run();
      } else {
        replay.runInPlace(task);
      }
    } catch (RuntimeException ignored) {
      // In production it ends the task, and never reaches the caller.
    }
  }

  @Override
  public void shutdown() {}

  @Override
  public List<Runnable> shutdownNow() {
    return List.of();
  }

  @Override
  public boolean isShutdown() {
    return false;
  }

  @Override
  public boolean isTerminated() {
    return false;
  }

  @Override
  public boolean awaitTermination(long timeout, TimeUnit unit) {
    return true;
  }
}
