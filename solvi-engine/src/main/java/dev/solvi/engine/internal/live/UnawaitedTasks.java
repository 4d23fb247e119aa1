package dev.solvi.engine.internal.live;

import org.jspecify.annotations.Nullable;

/**
 * Waits for the tasks that a decision has started and left behind, since what they write is part of
 * its outcome. It does so for a case as written too, which no guard follows.
 */
public final class UnawaitedTasks implements AutoCloseable {
  private static final ThreadLocal<@Nullable PendingTasks> ON_THIS_THREAD = new ThreadLocal<>();

  private final @Nullable PendingTasks before = ON_THIS_THREAD.get();
  private final PendingTasks tasks;

  private UnawaitedTasks() {
    GuardedRun guarded = GuardedRuns.onThisThread();
    this.tasks = guarded != null ? guarded.tasks : new PendingTasks();
  }

  /** Follows what this thread hands to others, until {@link #close} has waited for it. */
  public static UnawaitedTasks follow() {
    LiveHooks.install();
    var followed = new UnawaitedTasks();
    ON_THIS_THREAD.set(followed.tasks);
    return followed;
  }

  /** Returns where the calling thread's tasks are to be noted; null if nothing waits for them. */
  static @Nullable PendingTasks of(@Nullable GuardedRun owner) {
    return owner != null ? owner.tasks : ON_THIS_THREAD.get();
  }

  @Override
  public void close() {
    ON_THIS_THREAD.set(before);
    tasks.await();
  }
}
