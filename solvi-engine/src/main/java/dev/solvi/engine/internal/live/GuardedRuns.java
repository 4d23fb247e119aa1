package dev.solvi.engine.internal.live;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The user's code that is running in this JVM: guarded, or as the user wrote it. */
final class GuardedRuns {
  /** The innermost run of one thread. It stays between runs, so that a run changes no table. */
  private static final class Slot {
    volatile @Nullable GuardedRun run;
  }

  private static final ThreadLocal<@Nullable Slot> OWN_SLOT = new ThreadLocal<>();
  private static final ThreadLocal<@Nullable Boolean> AS_WRITTEN = new ThreadLocal<>();

  private static final Map<Thread, Slot> SLOTS = new ConcurrentHashMap<>();

  private static final AtomicInteger RUNNING_AS_WRITTEN = new AtomicInteger();

  private GuardedRuns() {}

  static GuardedRun start(LiveGuard guard) {
    Slot slot = ownSlot();
    var run = new GuardedRun(guard, slot.run);
    slot.run = run;
    LiveSession.noteGuarded(true);
    return run;
  }

  static void end(GuardedRun run) {
    ownSlot().run = run.outer;
    run.markOver();
  }

  private static Slot ownSlot() {
    Slot slot = OWN_SLOT.get();
    if (slot == null) {
      SLOTS.keySet().removeIf(thread -> !thread.isAlive());
      slot = SLOTS.computeIfAbsent(Thread.currentThread(), thread -> new Slot());
      OWN_SLOT.set(slot);
    }
    return slot;
  }

  static <T> T unguarded(Supplier<T> work) {
    if (onThisThread() != null || isAsWritten()) {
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
    Slot slot = OWN_SLOT.get();
    return slot == null ? null : slot.run;
  }

  /** Whether this very thread is running a case or setting up a subject. */
  static boolean isAsWritten() {
    return AS_WRITTEN.get() != null;
  }

  static boolean anyAsWritten() {
    return RUNNING_AS_WRITTEN.get() > 0;
  }

  static List<GuardedRun> running() {
    var running = new ArrayList<GuardedRun>();
    for (Slot slot : SLOTS.values()) {
      GuardedRun run = slot.run;
      if (run != null) {
        running.add(run);
      }
    }
    return running;
  }
}
