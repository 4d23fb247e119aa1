package dev.solvi.engine.internal.time;

import dev.solvi.engine.internal.running.RunningDecision;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Tells the running decision of the ids and random numbers that the project draws. They stay
 * random, so that an answer which depends on them shows as unstable.
 */
public final class ChanceHooks {
  private static final ThreadLocal<@Nullable SplittableRandom> REPEATED = new ThreadLocal<>();

  private ChanceHooks() {}

  /** Gives work the same ids each time, so that two versions of the code differ only if they do. */
  public static <T> T withRepeatedIds(long seed, Supplier<T> work) {
    SplittableRandom before = REPEATED.get();
    REPEATED.set(new SplittableRandom(seed));
    try {
      return work.get();
    } finally {
      REPEATED.set(before);
    }
  }

  @Replaces("randomUUID")
  public static UUID id() {
    SplittableRandom repeated = REPEATED.get();
    UUID id =
        repeated == null
            ? UUID.randomUUID()
            : new UUID( // version 4, variant 2
                (repeated.nextLong() & ~0xf000L) | 0x4000L,
                (repeated.nextLong() >>> 2) | Long.MIN_VALUE);
    RunningDecision decision = RunningDecision.current();
    if (decision != null) {
      decision.fresh().noteId(id);
    }
    return id;
  }

  @Replaces(in = Math.class, value = "random")
  public static double random() {
    drawing();
    return Math.random();
  }

  /** Comes before each call to a generator of random numbers. */
  public static void drawing() {
    RunningDecision decision = RunningDecision.current();
    if (decision != null) {
      decision.fresh().noteChance();
    }
  }
}
