package dev.solvi.engine.internal.variant;

import java.time.Duration;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * The time of one explanation. No single run may take more than a share of it, so that code which
 * hangs leaves time for a search. Confined to one thread.
 */
public final class ExplanationTime {
  private static final int SHARES = 8;
  private static final long LEAST_SHARE = Duration.ofMillis(250).toNanos();

  /** A variant may take this many times as long as the input as it is written. */
  private static final int HEADROOM = 4;

  /** At most a quarter goes to the runs that prepare a search, such as those of similar tests. */
  private static final int PREPARATION = 4;

  private final long limit;
  private final LongSupplier clock;
  private long spentInRuns;
  private long charged;
  private long start;
  private long original;
  private boolean searching;
  private boolean asWritten;

  /** A limit of zero is none. The clock gives nanoseconds. */
  ExplanationTime(Duration limit, LongSupplier clock) {
    this.limit = limit.toNanos();
    this.clock = clock;
  }

  /** Does work whose runs are of an input as it is written. Each may take the whole time. */
  public <T> T asWritten(Supplier<T> work) {
    asWritten = true;
    try {
      return work.get();
    } finally {
      asWritten = false;
    }
  }

  /** Returns how long the next run may take; zero for no limit. */
  Duration allowance() {
    long share = Math.max(Math.max(limit / SHARES, LEAST_SHARE), HEADROOM * original);
    return Duration.ofNanos(asWritten ? limit : Math.min(limit, share));
  }

  /** Makes one run, and notes how long it took. */
  <T> VariantRunner.Monitored<T> timed(Supplier<VariantRunner.Monitored<T>> work) {
    long before = clock.getAsLong();
    VariantRunner.Monitored<T> run = work.get();
    long took = clock.getAsLong() - before;
    spentInRuns += took;
    if (asWritten && run.coverage().halt() == null) {
      original = Math.max(original, took);
    }
    return run;
  }

  /** Counts the time that a run has taken in an earlier JVM, which it ended. */
  void charge(Duration time) {
    spentInRuns += time.toNanos();
    charged += searching ? time.toNanos() : 0;
  }

  /** Whether more runs may be made to prepare the search. */
  public boolean mayPrepare() {
    return limit == 0 || spentInRuns < limit / PREPARATION;
  }

  /** Returns the nanoseconds used. From the first call on all time counts, and before only runs. */
  long used() {
    if (!searching) {
      searching = true;
      start = clock.getAsLong() - Math.min(spentInRuns, limit / PREPARATION);
    }
    return clock.getAsLong() - start + charged;
  }

  /** Returns one of some equal parts of the time that is left; zero for no limit. */
  Duration partOfTheRest(int parts) {
    return Duration.ofNanos(limit == 0 ? 0 : Math.max(1, (limit - used()) / parts));
  }

  public boolean isOver() {
    return limit > 0 && used() >= limit;
  }
}
