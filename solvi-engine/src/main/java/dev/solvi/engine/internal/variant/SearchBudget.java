package dev.solvi.engine.internal.variant;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/** The calls of a model and the time that one search may take. */
public final class SearchBudget {
  /** A call takes less than a variant of code does, and one estimated gradient takes many. */
  public static final int CALLS_PER_VARIANT = 100;

  private final long maxCalls;
  private final long maxNanos;
  private final BooleanSupplier givenUp;
  private final LongSupplier clock;
  private final long start;
  private int calls;
  private boolean ranOutOfTime;

  /** A time limit of zero is none. */
  public SearchBudget(long calls, Duration timeLimit, BooleanSupplier givenUp) {
    this(calls, timeLimit, givenUp, System::nanoTime);
  }

  SearchBudget(long calls, Duration timeLimit, BooleanSupplier givenUp, LongSupplier clock) {
    this.clock = clock;
    this.start = clock.getAsLong();
    this.maxCalls = Math.min(calls, Integer.MAX_VALUE);
    this.maxNanos = timeLimit.toNanos();
    this.givenUp = givenUp;
  }

  /** Whether less than a share of it has been used. */
  public boolean isWithin(double share) {
    boolean late = maxNanos > 0 && clock.getAsLong() - start > share * maxNanos;
    ranOutOfTime |= late;
    return !late && calls < share * maxCalls && !givenUp.getAsBoolean();
  }

  public void spend() {
    calls++;
  }

  public int calls() {
    return calls;
  }

  /** Says why the search ended early, if it did. */
  public List<String> notes() {
    var notes = new ArrayList<String>();
    if (ranOutOfTime) {
      notes.add("the search ran out of time, and may find more with a higher solvi.timeLimit");
    }
    if (givenUp.getAsBoolean()) {
      notes.add("the search was cut short, as too many variants timed out or ended the JVM");
    }
    return notes;
  }
}
