package dev.solvi.internal.delivery;

import dev.solvi.internal.store.StoreThreads;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** Work that many threads ask for, and that runs once for all who asked before it began. */
final class CoalescedTask {
  private static final int IDLE_SECONDS = 10;

  private final ScheduledThreadPoolExecutor thread;
  private final Runnable work;
  private final AtomicBoolean scheduled = new AtomicBoolean();
  private final AtomicBoolean hurried = new AtomicBoolean();

  CoalescedTask(ScheduledThreadPoolExecutor thread, Runnable work) {
    this.thread = thread;
    this.work = work;
  }

  /** Returns one thread, which exists only while there is work. */
  static ScheduledThreadPoolExecutor newThread(String name) {
    var thread =
        new ScheduledThreadPoolExecutor(
            1, StoreThreads.named(name), new ThreadPoolExecutor.DiscardPolicy());
    thread.setKeepAliveTime(IDLE_SECONDS, TimeUnit.SECONDS);
    thread.allowCoreThreadTimeOut(true);
    thread.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    return thread;
  }

  /** Has the work run after a delay, unless it is due to run already. */
  @SuppressWarnings("FutureReturnValueIgnored") // the work reports its own failures
  void runIn(long nanos) {
    if (!scheduled.get() && scheduled.compareAndSet(false, true)) {
      thread.schedule(
          () -> {
            scheduled.set(false);
            work.run();
          },
          nanos,
          TimeUnit.NANOSECONDS);
    }
  }

  /** Has the work run at once, even if it is due to run later. */
  void runNow() {
    if (!hurried.get() && hurried.compareAndSet(false, true)) {
      thread.execute(
          () -> {
            hurried.set(false);
            work.run();
          });
    }
  }
}
