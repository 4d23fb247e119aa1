package dev.solvi.engine.internal.protocol;

import java.util.List;

/**
 * How a request ended.
 *
 * @param summary one line: the counts, or why nothing was done
 * @param lines what the console shows before it
 */
public record Outcome(Verdict verdict, String summary, List<Line> lines) {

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
    INFO,
    WARN,
    ERROR
  }

  /** One line of the console. */
  public record Line(Level level, String text) {}

  public static Outcome broken(String why) {
    return new Outcome(Verdict.BROKEN, why, List.of());
  }
}
