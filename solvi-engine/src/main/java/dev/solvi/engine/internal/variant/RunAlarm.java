package dev.solvi.engine.internal.variant;

import java.time.Duration;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Wakes a run that has overrun, be it asleep or waiting, so that it ends without a new JVM. */
final class RunAlarm implements AutoCloseable {
  /** The code may swallow an interrupt, and wait again. */
  private static final long REPEAT_NANOS = Duration.ofMillis(50).toNanos();

  private static final ScheduledThreadPoolExecutor TIMER = timer();

  private final Thread thread = Thread.currentThread();
  private final Runnable action;
  private final ScheduledFuture<?> ringing;
  private boolean hasRung;
  private boolean closed;

  /** Sets an alarm for the calling thread. The action runs on another, before each interrupt. */
  RunAlarm(Duration after, Runnable action) {
    this.action = action;
    this.ringing =
        TIMER.scheduleWithFixedDelay(
            this::ring, after.toNanos(), REPEAT_NANOS, TimeUnit.NANOSECONDS);
  }

  private static ScheduledThreadPoolExecutor timer() {
    var timer =
        new ScheduledThreadPoolExecutor(
            1,
            task -> {
              var thread = new Thread(null, task, "solvi-alarm", 0, false);
              thread.setDaemon(true);
              return thread;
            });
    timer.setRemoveOnCancelPolicy(true);
    timer.setKeepAliveTime(1, TimeUnit.SECONDS);
    timer.allowCoreThreadTimeOut(true);
    return timer;
  }

  private synchronized void ring() {
    if (!closed) {
      hasRung = true;
      action.run();
      thread.interrupt();
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    ringing.cancel(false);
    if (hasRung) {
      var unused = Thread.interrupted();
    }
  }
}
