package dev.solvi.engine.internal.live;

import java.lang.ref.WeakReference;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.Future;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Follows a guarded run to the threads that it starts and the tasks that it gives to pools. */
final class HandedOverWork {
  /** One handing over of a task. */
  private static final class Handover {
    final @Nullable GuardedRun run;
    volatile boolean ended;

    Handover(@Nullable GuardedRun run) {
      this.run = run;
    }
  }

  private static final Map<Thread, GuardedRun> THREADS =
      Collections.synchronizedMap(new WeakHashMap<>());

  /** A lambda without variables is one object, however often it is handed over. */
  private static final Map<Object, ConcurrentLinkedQueue<Handover>> TASKS =
      Collections.synchronizedMap(new WeakHashMap<>());

  /** The threads that solvi's own code has started, with whether each is a shutdown hook. */
  private static final Map<Thread, Boolean> SOLVIS =
      Collections.synchronizedMap(new WeakHashMap<>());

  private static final ThreadLocal<@Nullable Handover> CURRENT_TASK = new ThreadLocal<>();

  private HandedOverWork() {}

  /** Returns the run that the calling thread is known to work for. It may be over. */
  static @Nullable GuardedRun owner() {
    GuardedRun own = GuardedRuns.onThisThread();
    if (own != null || GuardedRuns.isAsWritten()) {
      return own;
    }
    Handover task = CURRENT_TASK.get();
    return task != null && task.run != null ? task.run : THREADS.get(Thread.currentThread());
  }

  static boolean isInATask() {
    Handover task = CURRENT_TASK.get();
    return task != null && task.run != null;
  }

  /**
   * Whether the calling thread may have an effect since solvi's own code has started it. A shutdown
   * hook may stop a fixture's server by a command, but not send what decisions have left in a
   * buffer.
   */
  static boolean isExempt(LiveEffect.Kind kind) {
    Boolean shutdownHook = SOLVIS.get(Thread.currentThread());
    return shutdownHook != null && (!shutdownHook || kind == LiveEffect.Kind.PROCESS);
  }

  static void threadStarts(Thread thread) {
    GuardedRun run = owner();
    PendingTasks pending = UnawaitedTasks.of(run);
    if (thread instanceof ForkJoinWorkerThread || (pending == null && GuardedRuns.isAsWritten())) {
      return;
    }
    CallStack stack = CallStack.here(null);
    if (stack.isAddingAWorker()) {
      return;
    }
    if (run != null) {
      THREADS.put(thread, run);
    }
    if (pending != null) {
      String kind = thread.getName().replaceAll("\\d", "") + stack.location();
      pending.add(kind, () -> !thread.isAlive());
    } else if (stack.isSolvisOwn()) {
      SOLVIS.put(thread, stack.isShuttingDown());
    }
  }

  static void taskHandedOver(Object task) {
    GuardedRun run = owner();
    PendingTasks pending = UnawaitedTasks.of(run);
    // A periodic task is a library's upkeep, even if a decision was the first to need it.
    if (pending == null
        || (task instanceof RunnableScheduledFuture<?> timed && timed.isPeriodic())) {
      return;
    }
    var handover = new Handover(run);
    TASKS.computeIfAbsent(task, unused -> new ConcurrentLinkedQueue<>()).add(handover);
    if (!(task instanceof Delayed delayed)
        || delayed.getDelay(TimeUnit.NANOSECONDS) < PendingTasks.PATIENCE.toNanos() / 2) {
      var weak = new WeakReference<>(task);
      pending.add(
          task.getClass().getName(),
          () -> handover.ended || (weak.get() instanceof Future<?> future && future.isDone()));
    }
  }

  /** Notes a task whose pool is not followed. */
  static void futureStarted(Future<?> future) {
    PendingTasks pending = UnawaitedTasks.of(owner());
    if (pending != null) {
      pending.add(future.getClass().getName(), future::isDone);
    }
  }

  /** Called by a pool's worker, perhaps twice for one task. */
  static void taskTaken(@Nullable Object task) {
    if (task != null && CURRENT_TASK.get() == null && !TASKS.isEmpty()) {
      ConcurrentLinkedQueue<Handover> handovers = TASKS.get(task);
      CURRENT_TASK.set(handovers == null ? null : handovers.poll());
    }
  }

  static void taskEnded() {
    Handover task = CURRENT_TASK.get();
    if (task != null) {
      task.ended = true;
      CURRENT_TASK.set(null);
    }
  }
}
