package dev.solvi.engine.internal.explain.model;

import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;

/** The calls of the model and the time that one search may take. */
public final class SearchBudget {
  /** A call takes less than a variant of code does, and one estimated gradient takes many. */
  public static final int CALLS_PER_VARIANT = 100;

  private final long maxCalls;
  private final long maxNanos;
  private final BooleanSupplier wornOut;
  private final long start = System.nanoTime();
  private int calls;
  private boolean ranOutOfTime;

  /** A time limit of zero is none. */
  public SearchBudget(long calls, Duration timeLimit, BooleanSupplier wornOut) {
    this.maxCalls = Math.min(calls, Integer.MAX_VALUE);
    this.maxNanos = timeLimit.toNanos();
    this.wornOut = wornOut;
  }

  /** Whether less than a share of it has been used. */
  boolean isWithin(double share) {
    boolean late = maxNanos > 0 && System.nanoTime() - start > share * maxNanos;
    ranOutOfTime |= late;
    return !late && calls < share * maxCalls && !wornOut.getAsBoolean();
  }

  void spend() {
    calls++;
  }

  int calls() {
    return calls;
  }

  List<String> notes() {
    if (wornOut.getAsBoolean()) {
      return List.of("the search was cut short, as too many variants timed out or ended the JVM");
    }
    return ranOutOfTime
        ? List.of("the search ran out of time, and may find more with a higher solvi.timeLimit")
        : List.of();
  }
}
