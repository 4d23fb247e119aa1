package dev.solvi.engine.internal.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.solvi.engine.internal.protocol.Death;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.Vitals;
import dev.solvi.engine.internal.subject.Thrown;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Ends the fork when a decision overruns or Maven is gone, and leaves word of why it ended. A
 * thread cannot be stopped, so the JVM is, and the plugin starts another.
 */
final class Watchdog {
  /** Setting up a subject may start a whole application, so it gets this many timeouts. */
  private static final int LOADING_FACTOR = 12;

  /** How long shutdown hooks may take. */
  private static final Duration GRACE = Duration.ofSeconds(10);

  private static final long TICK_MILLIS = 100;
  private static final byte[] OUT_OF_MEMORY =
      "ran out of memory; if it needs more, set -Dsolvi.argLine=-Xmx2g".getBytes(UTF_8);

  private final Vitals vitals;
  private final int timeoutSeconds;
  private final long parent;
  private final Thread worker = Thread.currentThread();
  private final Runtime runtime = Runtime.getRuntime();

  /** Rises with each piece of work; odd while loading. The worker thread alone writes it. */
  private final AtomicLong piece = new AtomicLong(1);

  private volatile boolean exiting;
  private volatile boolean finished;

  private Watchdog(Vitals vitals, Request request) {
    this.vitals = vitals;
    this.timeoutSeconds = request.timeoutSeconds();
    this.parent = request.parent();
  }

  /** Starts to watch the calling thread. */
  static Watchdog start(Vitals vitals, Request request) {
    var watchdog = new Watchdog(vitals, request);
    vitals.beat();
    var thread = new Thread(watchdog::watch, "solvi-watchdog");
    thread.setDaemon(true);
    thread.start();
    watchdog.runtime.addShutdownHook(new Thread(watchdog::onExit, "solvi-exit"));
    return watchdog;
  }

  /** Starts the clock for a case, or for {@link Death#LOADING}. */
  void enter(int file, int item) {
    vitals.at(file, item);
    piece.lazySet((piece.get() | 1) + (item == Death.LOADING ? 2 : 1));
  }

  void progress(long done) {
    vitals.done(done);
  }

  /** Says that no user's code is running, so that a death from here on is nobody's case. */
  void leave() {
    enter(-1, Death.LOADING);
  }

  void finished() {
    finished = true;
  }

  void outOfMemory() {
    vitals.dying(OUT_OF_MEMORY);
    runtime.halt(1);
  }

  void crashed(Throwable thrown) {
    die("threw " + Thrown.describe(thrown));
  }

  private void watch() {
    long seen = 0;
    long since = 0;
    long exitingSince = 0;
    while (true) {
      try {
        Thread.sleep(TICK_MILLIS);
        vitals.beat();
        long now = System.nanoTime();
        since = piece.get() == seen ? since : now;
        seen = piece.get();
        exitingSince = exiting && exitingSince != 0 ? exitingSince : exiting ? now : 0;
        if (isOrphan() || (exiting && now - exitingSince > GRACE.toNanos())) {
          halt();
        }
        long limit = (long) timeoutSeconds * (seen % 2 == 1 ? LOADING_FACTOR : 1);
        if (!exiting && limit > 0 && now - since > TimeUnit.SECONDS.toNanos(limit)) {
          die(
              "did not finish within "
                  + limit
                  + " s"
                  + Thrown.where(worker.getStackTrace()).replace(" at ", "; it was at ")
                  + "; if it needs longer, raise solvi.timeout");
        }
      } catch (InterruptedException | OutOfMemoryError e) {
        // The user's code may interrupt every thread or fill the heap; neither ends the watch.
        vitals.beat();
      }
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
    exiting = true;
    if (!finished) {
      for (StackTraceElement[] stack : Thread.getAllStackTraces().values()) {
        if (Arrays.stream(stack)
            .anyMatch(
                frame ->
                    frame.getClassName().equals("java.lang.Runtime")
                        && frame.getMethodName().equals("exit"))) {
          vitals.dying(("called System.exit" + Thrown.where(stack)).getBytes(UTF_8));
        }
      }
    }
  }

  private void die(String cause) {
    vitals.dying(cause.getBytes(UTF_8));
    halt();
  }

  private void halt() {
    try {
      ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
    } finally {
      runtime.halt(1);
    }
  }
}
