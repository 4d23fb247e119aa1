package dev.solvi.engine.internal.live;

import java.time.Duration;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** The threads and tasks that a run has started, as long as they may not have ended. */
final class PendingTasks {
  /** How long a run waits for them. */
  static final Duration PATIENCE = Duration.ofSeconds(1);

  private static final long POLL_NANOS = 50_000;

  /** The kinds that have outlasted a wait, as an event loop does. None is waited for again. */
  private static final Set<String> LASTING = ConcurrentHashMap.newKeySet();

  private record Task(String kind, BooleanSupplier ended) {}

  private final Queue<Task> tasks = new ConcurrentLinkedQueue<>();

  void add(String kind, BooleanSupplier ended) {
    if (!LASTING.contains(kind)) {
      tasks.add(new Task(kind, ended));
    }
  }

  /** Waits until all have ended, or patience is over. */
  void await() {
    if (tasks.isEmpty()) {
      return;
    }
    long start = System.nanoTime();
    for (Task task = tasks.poll(); task != null; task = tasks.poll()) {
      while (!task.ended().getAsBoolean()) {
        if (System.nanoTime() - start > PATIENCE.toNanos()) {
          LASTING.add(task.kind());
          break;
        }
        LockSupport.parkNanos(POLL_NANOS);
      }
    }
  }
}
