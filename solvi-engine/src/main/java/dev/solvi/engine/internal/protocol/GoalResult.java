package dev.solvi.engine.internal.protocol;

import java.util.List;
import java.util.stream.Stream;

/**
 * How a request ended.
 *
 * @param summary one line: the counts, or why nothing was done
 * @param lines what the console shows before it
 * @param claimed the systems of a baseline that this module answered for, or the case files that
 *     were put to a service
 * @param unclaimed the systems that it left to other modules, or the files that it left to {@code
 *     integration-test}
 * @param changedIn the version note of most of a diff's changed decisions, unchecked; or empty
 * @param ofTheMachine whether a process, a disk or a connection broke it, so that another attempt
 *     may succeed
 */
public record GoalResult(
    Verdict verdict,
    String summary,
    List<Line> lines,
    List<String> claimed,
    List<Share> unclaimed,
    String changedIn,
    boolean ofTheMachine) {

  /** How many decisions of a baseline one system made, or how many cases a file has. */
  public record Share(String system, long count) {}

  public GoalResult(Verdict verdict, String summary, List<Line> lines) {
    this(verdict, summary, lines, List.of(), List.of(), "", false);
  }

  /** Whether there was something to do, however it ended. */
  public boolean didWork() {
    return verdict != Verdict.NOTHING && verdict != Verdict.UNMATCHED;
  }

  /** Returns this outcome with lines that come before its own. */
  public GoalResult after(Line... first) {
    return withLines(Stream.concat(Stream.of(first), lines.stream()).toList());
  }

  public GoalResult withLines(List<Line> others) {
    return new GoalResult(verdict, summary, others, claimed, unclaimed, changedIn, ofTheMachine);
  }

  /** Returns it as broken if cases or decisions have ended JVMs, whatever they were counted as. */
  public GoalResult afterCrashes(int count) {
    String died = summary + "; the JVM died " + count + (count == 1 ? " time" : " times");
    return count == 0
        ? this
        : new GoalResult(Verdict.BROKEN, died, lines, claimed, unclaimed, changedIn, ofTheMachine);
  }

  public GoalResult blamingTheMachineIf(boolean atFault) {
    return new GoalResult(verdict, summary, lines, claimed, unclaimed, changedIn, atFault);
  }

  public GoalResult withChangesIn(String version) {
    return new GoalResult(verdict, summary, lines, claimed, unclaimed, version, ofTheMachine);
  }

  public GoalResult sharing(List<String> claimed, List<Share> unclaimed) {
    return new GoalResult(verdict, summary, lines, claimed, unclaimed, changedIn, ofTheMachine);
  }

  /** What the outcome means for the build. */
  public enum Verdict {
    PASSED,
    /** A check failed, or a file is at fault. */
    FAILED,
    /** A JVM died or the goal could not be carried out, which no flag excuses. */
    BROKEN,
    /** There were cases, and the filter matched none. */
    UNMATCHED,
    /** There was nothing to check. */
    NOTHING
  }

  /** The console's levels. */
  public enum Level {
    DEBUG,
    INFO,
    WARN,
    ERROR
  }

  /** One line of the console. */
  public record Line(Level level, String text) {}

  public static GoalResult nothing(String why) {
    return new GoalResult(Verdict.NOTHING, why, List.of());
  }

  public static GoalResult broken(String why) {
    return new GoalResult(Verdict.BROKEN, why, List.of());
  }
}
