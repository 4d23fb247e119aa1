package dev.solvi.engine.internal.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.solvi.engine.internal.model.StackTraces;
import dev.solvi.engine.internal.protocol.ForkHeartbeat;
import dev.solvi.engine.internal.protocol.ForkTask;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.run.CrashGuard;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Ends the fork when a decision overruns or the build is gone, and records why it ended. A thread
 * cannot be stopped, so the JVM is, and the launcher starts another.
 */
final class Watchdog {
  /** Setting up a subject may start a whole application, so it gets this many timeouts. */
  private static final int LOADING_FACTOR = 12;

  /** How long shutdown hooks may take. */
  private static final Duration GRACE = Duration.ofSeconds(10);

  private static final long TICK_MILLIS = 100;
  private final byte[] outOfMemory;

  /**
   * One item that a thread is running. Each is a new object, so that two on one item are told
   * apart.
   */
  private static final class RunningItem {
    final ForkTask task;
    final int item;

    /** A time limit of its own, or zero. */
    final Duration limit;

    /** When the watchdog first saw it, which spares the workers a reading of the clock. */
    long since;

    RunningItem(ForkTask task, int item, Duration limit) {
      this.limit = limit;
      this.task = task;
      this.item = item;
    }
  }

  private final ForkHeartbeat heartbeat;
  private final int timeoutSeconds;
  private final long parent;
  private final Runtime runtime = Runtime.getRuntime();
  private final Map<Thread, AtomicReference<@Nullable RunningItem>> runningByThread =
      new ConcurrentHashMap<>();
  private volatile long exitingSince;
  private volatile boolean finished;

  private Watchdog(ForkHeartbeat heartbeat, Request request) {
    this.heartbeat = heartbeat;
    String moreMemory = request.commands().set("argLine=-Xmx2g");
    this.outOfMemory = ("ran out of memory; if it needs more, set " + moreMemory).getBytes(UTF_8);
    this.timeoutSeconds = request.timeoutSeconds();
    this.parent = request.parent();
  }

  static Watchdog start(ForkHeartbeat heartbeat, Request request) {
    var watchdog = new Watchdog(heartbeat, request);
    heartbeat.beat();
    var thread = new Thread(watchdog::watch, "solvi-watchdog");
    thread.setDaemon(true);
    thread.start();
    watchdog.runtime.addShutdownHook(new Thread(watchdog::onExit, "solvi-exit"));
    return watchdog;
  }

  /**
   * Starts the calling thread's clock for an item or {@link CrashGuard#LOADING}, or stops it for
   * {@link CrashGuard#IDLE}.
   */
  void enter(ForkTask task, int item) {
    enter(task, item, Duration.ZERO);
  }

  /** Does the same with a further limit, which is a share of {@code solvi.timeLimit}. */
  void enter(ForkTask task, int item, Duration limit) {
    heartbeat.at(item == CrashGuard.IDLE ? ForkTask.NONE : task, item);

    runningByThread
        .computeIfAbsent(Thread.currentThread(), thread -> new AtomicReference<>())
        .lazySet(item == CrashGuard.IDLE ? null : new RunningItem(task, item, limit));
  }

  /** Does the same for an item of one of the request's files. */
  void enter(int file, int item) {
    enter(ForkTask.file(file), item);
  }

  void announce(String activity) {
    heartbeat.announce(activity);
  }

  void progress(long done) {
    heartbeat.done(done);
  }

  void finished() {
    finished = true;
  }

  void outOfMemory() {
    heartbeat.crashing(outOfMemory);
    runtime.halt(1);
  }

  /**
   * Ends the JVM over an exception that nothing could handle. Its message may hold production data.
   */
  void crashed(Throwable thrown, boolean quotable) {
    blame(
        Thread.currentThread(),
        "threw "
            + (quotable
                ? StackTraces.describe(thrown)
                : thrown.getClass().getName() + StackTraces.where(thrown.getStackTrace())));
    halt();
  }

  private void watch() {
    while (true) {
      try {
        Thread.sleep(TICK_MILLIS);
        heartbeat.beat();
        long now = System.nanoTime();
        if (isOrphan() || (exitingSince != 0 && now - exitingSince > GRACE.toNanos())) {
          halt();
        }
        if (exitingSince == 0) {
          runningByThread.forEach((thread, slot) -> checkTime(thread, slot.get(), now));
        }
      } catch (InterruptedException | OutOfMemoryError e) {
        // The user's code may interrupt every thread or fill the heap; neither ends the watch.
        heartbeat.beat();
      }
    }
  }

  private void checkTime(Thread thread, @Nullable RunningItem running, long now) {
    if (running == null) {
      return;
    }
    running.since = running.since == 0 ? now : running.since;
    long limit = (long) timeoutSeconds * (running.item == CrashGuard.LOADING ? LOADING_FACTOR : 1);
    boolean timedOut = limit > 0 && now - running.since > TimeUnit.SECONDS.toNanos(limit);
    if (timedOut || (!running.limit.isZero() && now - running.since > running.limit.toNanos())) {
      String where = StackTraces.where(thread.getStackTrace()).replace(" at ", "; it was at ");
      String cause =
          timedOut
              ? "did not finish within "
                  + limit
                  + " s"
                  + where
                  + "; if it needs longer, raise solvi.timeout"
              : "did not finish within its share of solvi.timeLimit" + where;
      heartbeat.crashing(running.task, running.item, cause.getBytes(UTF_8), /* overran= */ true);
      halt();
    }
  }

  /** A dead parent that nobody has reaped still counts as alive, but it has lost its children. */
  private boolean isOrphan() {
    Optional<ProcessHandle> ancestor = ProcessHandle.current().parent();
    while (ancestor.isPresent() && ancestor.get().pid() != parent) {
      ancestor = ancestor.get().parent();
    }
    return ancestor.isEmpty();
  }

  private void onExit() {
    exitingSince = System.nanoTime();
    if (!finished) {
      Thread.getAllStackTraces()
          .forEach(
              (thread, stack) -> {
                if (Arrays.stream(stack)
                    .anyMatch(
                        frame ->
                            frame.getClassName().equals("java.lang.Runtime")
                                && frame.getMethodName().equals("exit"))) {
                  blame(thread, "called System.exit" + StackTraces.where(stack));
                }
              });
    }
  }

  /** A thread of the user's own has entered no item, so the latest one is blamed. */
  private void blame(Thread culprit, String cause) {
    AtomicReference<@Nullable RunningItem> slot = runningByThread.get(culprit);
    RunningItem running = slot == null ? null : slot.get();
    if (running == null) {
      heartbeat.crashing(cause.getBytes(UTF_8));
    } else {
      heartbeat.crashing(running.task, running.item, cause.getBytes(UTF_8), /* overran= */ false);
    }
  }

  private void halt() {
    try {
      ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
    } finally {
      runtime.halt(1);
    }
  }
}
