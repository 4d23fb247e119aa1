package dev.solvi.engine.internal.report;

import dev.solvi.engine.internal.protocol.GoalResult;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Gathers lines for the console, with all that a terminal would obey escaped. */
public final class ConsoleLines {
  private final List<GoalResult.Line> lines = new ArrayList<>();

  public ConsoleLines add(GoalResult.Level level, String text) {
    lines.add(new GoalResult.Line(level, Text.printable(text)));
    return this;
  }

  public ConsoleLines add(GoalResult.Level level, List<String> texts) {
    texts.forEach(text -> add(level, text));
    return this;
  }

  public ConsoleLines info(String text) {
    return add(GoalResult.Level.INFO, text);
  }

  public ConsoleLines warn(String text) {
    return add(GoalResult.Level.WARN, text);
  }

  /** Adds lines after an empty one, if there are any. */
  public void paragraph(GoalResult.Level level, List<String> texts) {
    if (!texts.isEmpty()) {
      add(GoalResult.Level.INFO, "").add(level, texts);
    }
  }

  public List<GoalResult.Line> lines() {
    return lines;
  }

  /** Returns a result with these lines before its own. */
  public GoalResult before(GoalResult result) {
    return result.after(lines.toArray(GoalResult.Line[]::new));
  }

  /**
   * Returns a result with these lines after its own. It fails unless it is ok, or already broken.
   */
  public GoalResult after(GoalResult result, boolean ok, String summary) {
    return new GoalResult(
        ok || result.verdict() == GoalResult.Verdict.BROKEN
            ? result.verdict()
            : GoalResult.Verdict.FAILED,
        summary,
        Stream.concat(result.lines().stream(), lines.stream()).toList());
  }
}
