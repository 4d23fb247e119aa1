package dev.solvi.engine.internal.live;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The user's code that is running in this JVM: guarded, or as the user wrote it. */
final class GuardedRuns {
  private static final ThreadLocal<@Nullable GuardedRun> GUARDED = new ThreadLocal<>();
  private static final ThreadLocal<@Nullable Boolean> AS_WRITTEN = new ThreadLocal<>();

  /** The innermost run of each thread. */
  private static final Set<GuardedRun> RUNNING = ConcurrentHashMap.newKeySet();

  private static final AtomicInteger RUNNING_AS_WRITTEN = new AtomicInteger();

  private GuardedRuns() {}

  static GuardedRun start(LiveGuard guard) {
    var run = new GuardedRun(guard, GUARDED.get());
    replace(run.outer, run);
    LiveSession.noteGuarded(true);
    return run;
  }

  static void end(GuardedRun run) {
    replace(run, run.outer);
    run.markOver();
  }

  private static void replace(@Nullable GuardedRun before, @Nullable GuardedRun after) {
    GUARDED.set(after);
    if (after != null) {
      RUNNING.add(after);
    }
    if (before != null) {
      RUNNING.remove(before);
    }
  }

  static <T> T unguarded(Supplier<T> work) {
    if (GUARDED.get() != null || isAsWritten()) {
      return work.get();
    }
    AS_WRITTEN.set(true);
    RUNNING_AS_WRITTEN.incrementAndGet();
    LiveSession.noteGuarded(false);
    try {
      return work.get();
    } finally {
      RUNNING_AS_WRITTEN.decrementAndGet();
      AS_WRITTEN.remove();
    }
  }

  /** Returns the run that this very thread has started. */
  static @Nullable GuardedRun onThisThread() {
    return GUARDED.get();
  }

  /** Whether this very thread is running a case or setting up a subject. */
  static boolean isAsWritten() {
    return AS_WRITTEN.get() != null;
  }

  static boolean anyAsWritten() {
    return RUNNING_AS_WRITTEN.get() > 0;
  }

  static List<GuardedRun> running() {
    return List.copyOf(RUNNING);
  }
}
