package dev.solvi.engine.internal.coverage;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link CoverageMonitor} saw of one run. Sites are given by their ids.
 *
 * @param covered the method entries and branches that it covered, each once
 * @param path every site that it passed, in order; empty unless asked for, and cut off if very long
 * @param operands empty unless asked for
 * @param steps how many calls it made and how many loop iterations
 * @param halt why it was stopped, if it was
 * @param checkedForNull the exception that the project's code last made with {@code new
 *     NullPointerException}
 */
@SuppressWarnings("ArrayRecordComponent") // a run makes one, and nothing compares them
public record RunCoverage(
    int[] covered,
    int[] path,
    List<ProbedOperands> operands,
    long steps,
    @Nullable Halt halt,
    @Nullable Throwable checkedForNull) {
  /**
   * Why and where a run was stopped.
   *
   * @param what such as "called System.exit"
   * @param location such as {@code Loan.java:52}; empty if it is not known
   */
  public record Halt(Cause cause, String what, String location) {
    /** What ended a run. */
    public enum Cause {
      OUT_OF_STEPS,
      OUT_OF_TIME,
      /** It was about to end the JVM, and was stopped. */
      EXIT,
      /** It was about to use a live system, so the run tells nothing. */
      LIVE,
      /** It crashed an earlier JVM, and was not run again. */
      CRASH
    }

    /** Returns the halt of a run that ended an earlier JVM. */
    public static Halt of(String crashCause, boolean overran) {
      return new Halt(overran ? Cause.OUT_OF_TIME : Cause.CRASH, crashCause, "");
    }

    /** Whether the run timed out or crashed the JVM. */
    public boolean isExpensiveToRepeat() {
      return cause == Cause.OUT_OF_TIME || cause == Cause.CRASH;
    }

    /** Whether it seemed to go on for ever. */
    public boolean isAHang() {
      return cause == Cause.OUT_OF_STEPS || cause == Cause.OUT_OF_TIME;
    }

    @Override
    public String toString() {
      return what + (location.isEmpty() ? "" : " at " + location);
    }
  }

  /** The coverage of a run that never started. */
  public static final RunCoverage NONE = of(null);

  /** Returns this coverage with further comparisons. */
  public RunCoverage comparing(List<ProbedOperands> more) {
    List<ProbedOperands> all = Stream.concat(operands.stream(), more.stream()).toList();
    return new RunCoverage(covered, path, all, steps, halt, checkedForNull);
  }

  /** Whether it was stopped before a live effect. */
  public boolean wasLive() {
    return halt != null && halt.cause() == Halt.Cause.LIVE;
  }

  /** Returns the coverage of a run of which only the halt is known. */
  public static RunCoverage of(@Nullable Halt halt) {
    return new RunCoverage(new int[0], new int[0], List.of(), 0, halt, null);
  }
}
