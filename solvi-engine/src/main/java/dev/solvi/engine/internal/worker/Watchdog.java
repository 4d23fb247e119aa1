package dev.solvi.engine.internal.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.solvi.engine.internal.model.StackTraces;
import dev.solvi.engine.internal.protocol.ForkCrash;
import dev.solvi.engine.internal.protocol.ForkHeartbeat;
import dev.solvi.engine.internal.protocol.Request;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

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

  /** One piece of work. Each is a new object, so that two on one item are told apart. */
  private static final class Piece {
    final int file;
    final int item;

    /** When the watchdog first saw it, which spares the workers a reading of the clock. */
    long since;

    Piece(int file, int item) {
      this.file = file;
      this.item = item;
    }
  }

  private final ForkHeartbeat vitals;
  private final int timeoutSeconds;
  private final long parent;
  private final Runtime runtime = Runtime.getRuntime();
  private final Map<Thread, AtomicReference<@Nullable Piece>> lanes = new ConcurrentHashMap<>();
  private volatile long exitingSince;
  private volatile boolean finished;

  private Watchdog(ForkHeartbeat vitals, Request request) {
    this.vitals = vitals;
    this.timeoutSeconds = request.timeoutSeconds();
    this.parent = request.parent();
  }

  static Watchdog start(ForkHeartbeat vitals, Request request) {
    var watchdog = new Watchdog(vitals, request);
    vitals.beat();
    var thread = new Thread(watchdog::watch, "solvi-watchdog");
    thread.setDaemon(true);
    thread.start();
    watchdog.runtime.addShutdownHook(new Thread(watchdog::onExit, "solvi-exit"));
    return watchdog;
  }

  /**
   * Starts the calling thread's clock for an item or {@link ForkCrash#LOADING}, or stops it for
   * {@link ForkCrash#IDLE}.
   */
  void enter(int file, int item) {
    vitals.at(item == ForkCrash.IDLE ? -1 : file, item);

    lanes
        .computeIfAbsent(Thread.currentThread(), thread -> new AtomicReference<>())
        .lazySet(item == ForkCrash.IDLE ? null : new Piece(file, item));
  }

  void progress(long done) {
    vitals.done(done);
  }

  void finished() {
    finished = true;
  }

  void outOfMemory() {
    vitals.dying(OUT_OF_MEMORY);
    runtime.halt(1);
  }

  /**
   * Ends the JVM over an exception that nothing could handle. Its message may hold production data.
   */
  void crashed(Throwable thrown, boolean quotable) {
    die(
        Thread.currentThread(),
        "threw "
            + (quotable
                ? StackTraces.describe(thrown)
                : thrown.getClass().getName() + StackTraces.where(thrown.getStackTrace())));
  }

  private void watch() {
    while (true) {
      try {
        Thread.sleep(TICK_MILLIS);
        vitals.beat();
        long now = System.nanoTime();
        if (isOrphan() || (exitingSince != 0 && now - exitingSince > GRACE.toNanos())) {
          halt();
        }
        if (exitingSince == 0 && timeoutSeconds > 0) {
          lanes.forEach((thread, lane) -> checkTime(thread, lane.get(), now));
        }
      } catch (InterruptedException | OutOfMemoryError e) {
        // The user's code may interrupt every thread or fill the heap; neither ends the watch.
        vitals.beat();
      }
    }
  }

  private void checkTime(Thread thread, @Nullable Piece piece, long now) {
    if (piece == null) {
      return;
    }
    piece.since = piece.since == 0 ? now : piece.since;
    long limit = (long) timeoutSeconds * (piece.item == ForkCrash.LOADING ? LOADING_FACTOR : 1);
    if (now - piece.since > TimeUnit.SECONDS.toNanos(limit)) {
      String where = StackTraces.where(thread.getStackTrace()).replace(" at ", "; it was at ");
      String cause =
          "did not finish within "
              + limit
              + " s"
              + where
              + "; if it needs longer, raise solvi.timeout";
      vitals.dying(piece.file, piece.item, cause.getBytes(UTF_8), /* overran= */ true);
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

  private void die(Thread culprit, String cause) {
    blame(culprit, cause);
    halt();
  }

  /** A thread of the user's own has no piece of work, so the latest one is blamed. */
  private void blame(Thread culprit, String cause) {
    AtomicReference<@Nullable Piece> lane = lanes.get(culprit);
    Piece piece = lane == null ? null : lane.get();
    if (piece == null) {
      vitals.dying(cause.getBytes(UTF_8));
    } else {
      vitals.dying(piece.file, piece.item, cause.getBytes(UTF_8), /* overran= */ false);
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
