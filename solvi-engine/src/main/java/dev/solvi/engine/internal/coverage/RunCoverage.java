package dev.solvi.engine.internal.coverage;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link RunMonitor} saw of one run. Sites are given by their ids.
 *
 * @param ways the entries, branches and turns that it passed, each once
 * @param path every site that it passed, in order; empty unless asked for, and cut off if very long
 * @param operands empty unless asked for
 * @param steps how many calls it made and how often its loops went round
 * @param halt why it was stopped, if it was
 * @param checkedForNull the exception that the project's code last made with {@code new
 *     NullPointerException}
 */
@SuppressWarnings("ArrayRecordComponent") // a run makes one, and nothing compares them
public record RunCoverage(
    int[] ways,
    int[] path,
    List<ComparedValues> operands,
    long steps,
    @Nullable Halt halt,
    @Nullable Throwable checkedForNull) {
  /**
   * The end of a run that would not have returned.
   *
   * @param what as a predicate: "called System.exit"
   * @param location such as {@code Loan.java:52}; empty if it is not known
   */
  public record Halt(Cause cause, String what, String location) {
    /** What ended a run. */
    public enum Cause {
      OUT_OF_STEPS,
      OUT_OF_TIME,
      /** It was about to end the JVM, and was stopped. */
      EXIT,
      /** It did end an earlier JVM. */
      DEATH
    }

    /** Returns the end of a run that an earlier JVM did not survive. */
    public static Halt of(String crashCause, boolean overran) {
      return new Halt(overran ? Cause.OUT_OF_TIME : Cause.DEATH, crashCause, "");
    }

    /** Whether it took a whole time-out, or a JVM. */
    public boolean costly() {
      return cause == Cause.OUT_OF_TIME || cause == Cause.DEATH;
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

  /** Returns this footprint as if the code had made further comparisons. */
  public RunCoverage comparing(List<ComparedValues> more) {
    return new RunCoverage(
        ways,
        path,
        Stream.concat(operands.stream(), more.stream()).toList(),
        steps,
        halt,
        checkedForNull);
  }

  /** Returns the footprint of a run that left nothing but its end. */
  public static RunCoverage of(Halt halt) {
    return new RunCoverage(new int[0], new int[0], List.of(), 0, halt, null);
  }
}
