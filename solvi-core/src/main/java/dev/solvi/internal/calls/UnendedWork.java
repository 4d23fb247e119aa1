package dev.solvi.internal.calls;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The tasks and futures of a live decision, for which its record has to wait. Thread-safe. */
final class UnendedWork {
  private static final int RECORD_WAITS_SECONDS = 10;

  /** Long enough for a task that has given its result to end. */
  private static final int CALLER_WAITS_MILLIS = 100;

  private int count;
  private @Nullable CompletableFuture<Boolean> allEnded;

  synchronized boolean isEmpty() {
    return count == 0;
  }

  /** Adds one, which ends when the returned task is first run. */
  synchronized Runnable add() {
    count++;
    var over = new AtomicBoolean();
    return () -> {
      CompletableFuture<Boolean> waiting = over.getAndSet(true) ? null : oneLess();
      if (waiting != null) {
        waiting.complete(true);
      }
    };
  }

  private synchronized @Nullable CompletableFuture<Boolean> oneLess() {
    return --count == 0 ? allEnded : null;
  }

  /**
   * Runs an action when all have ended, or have taken too long.
   *
   * @param inTheCaller whether it has to be run before this returns
   */
  void afterwards(boolean inTheCaller, Runnable action) {
    CompletableFuture<Boolean> ended = untilAllHaveEnded();
    if (ended == null) {
      action.run();
    } else if (inTheCaller) {
      ended.completeOnTimeout(false, CALLER_WAITS_MILLIS, MILLISECONDS).join();
      action.run();
    } else {
      var unused = ended.completeOnTimeout(false, RECORD_WAITS_SECONDS, SECONDS).thenRun(action);
    }
  }

  private synchronized @Nullable CompletableFuture<Boolean> untilAllHaveEnded() {
    if (count > 0 && allEnded == null) {
      allEnded = new CompletableFuture<>();
    }
    return count > 0 ? allEnded : null;
  }
}
