package dev.solvi.regions.internal.budget;

import java.time.Duration;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the search of the current decision may still spend. The explorer, the interpreter and the
 * solver each ask it, and turn its end into a gap. Time ends a search. Once a difference is known,
 * a small amount of work does too, which is counted so that runs repeat.
 */
public final class SolverBudget {

  /** What is counted, in units of about a millisecond in a JVM that has just started. */
  public enum Cost {
    THOUSAND_INSTRUCTIONS(1),
    PATH(1),
    PROBLEM(6),
    UNSETTLED_PROBLEM(250);

    private final int units;

    Cost(int units) {
      this.units = units;
    }
  }

  private static final long TO_DESCRIBE = 2_000;
  private static final long ENDLESS = Long.MAX_VALUE / 4;
  private static final String DESCRIBED =
      "a difference was known, so the search was kept short; solvi.timeLimit=0 lets it finish";

  private final int seconds;
  private final LongSupplier nanoTime;
  private long deadline;
  private long work = ENDLESS;
  private long reservedWork;
  private boolean ranOutOfTime;
  private @Nullable String limitMet;
  private Runnable betweenPaths = () -> {};

  /** Takes {@code solvi.timeLimit}, of which 0 is none. */
  public SolverBudget(int seconds, LongSupplier nanoTime) {
    this.seconds = seconds;
    this.nanoTime = nanoTime;
    this.deadline = nanoTime.getAsLong() + ENDLESS;
  }

  public static SolverBudget unlimited() {
    return new SolverBudget(0, System::nanoTime);
  }

  /** Starts another search, which has so much time unless there is no limit. */
  public void start(Duration time) {
    deadline = nanoTime.getAsLong() + (seconds == 0 ? ENDLESS : time.toNanos());
    work = ENDLESS;
    reservedWork = 0;
    ranOutOfTime = false;
    limitMet = null;
    betweenPaths = () -> {};
  }

  /** Leaves the search just enough work to describe a difference that is known. */
  public void onlyDescribe() {
    work = seconds == 0 ? work : Math.min(work, TO_DESCRIBE);
  }

  public boolean onlyDescribes() {
    return work <= TO_DESCRIBE;
  }

  /** Runs one part of the search on a share of what is left, so that the later parts get some. */
  public <T> T within(double share, Supplier<T> part) {
    long wholeReserve = reservedWork;
    reservedWork += (long) (Math.max(0, Math.min(work, TO_DESCRIBE) - reservedWork) * (1 - share));
    try {
      return sparing((long) (timeLeft().toNanos() * (1 - share)), part);
    } finally {
      reservedWork = wholeReserve;
    }
  }

  /** Runs one part of the search, which must end so many nanoseconds before the whole. */
  public <T extends @Nullable Object> T sparing(long nanos, Supplier<T> part) {
    deadline -= nanos;
    try {
      return part.get();
    } finally {
      deadline += nanos;
    }
  }

  /** Whether the caller must stop for lack of time, whatever work is left. */
  public boolean isOutOfTime() {
    return timeLeft().isZero() && stop() != null;
  }

  /**
   * Runs a last part with a small amount of work of its own. It may be stopped, and leaves no gap.
   */
  public <T> T aside(Supplier<T> part) {
    long left = work;
    String met = limitMet;
    work = seconds == 0 ? ENDLESS : TO_DESCRIBE / 2;
    try {
      return part.get();
    } finally {
      work = left;
      limitMet = met;
    }
  }

  public void spend(Cost cost) {
    work -= cost.units;
  }

  /** Sets other work that takes turns with the search. It never runs inside the user's code. */
  public void alternateWith(Runnable other) {
    betweenPaths = other;
  }

  /** Counts a path that is about to be explored, and gives the other work its turn. */
  public void nextPath() {
    spend(Cost.PATH);
    betweenPaths.run();
  }

  public Duration timeLeft() {
    return Duration.ofNanos(Math.max(0, deadline - nanoTime.getAsLong()));
  }

  /** Returns why the caller must stop, in the words of a gap, or null if it may go on. */
  public @Nullable String stop() {
    if (timeLeft().isZero()) {
      ranOutOfTime = true;
      limitMet = "its share of the time limit of " + seconds + " s ran out; raise solvi.timeLimit";
    } else if (work <= reservedWork) {
      limitMet = ranOutOfTime ? limitMet : DESCRIBED;
    } else {
      return null;
    }
    return limitMet;
  }

  /** Returns why some part of this search was stopped, or null if none was. */
  public @Nullable String limitMet() {
    return limitMet;
  }

  public boolean ranOutOfTime() {
    return ranOutOfTime;
  }
}
