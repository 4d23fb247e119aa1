package dev.solvi.engine.internal.report;

import dev.solvi.engine.internal.protocol.GoalResult;
import java.util.ArrayList;
import java.util.List;

/** Gathers lines for the console, with all that a terminal would obey escaped. */
public final class ConsoleLines {
  private final List<GoalResult.Line> lines = new ArrayList<>();

  public void add(GoalResult.Level level, String text) {
    lines.add(new GoalResult.Line(level, Text.printable(text)));
  }

  public void add(GoalResult.Level level, List<String> texts) {
    texts.forEach(text -> add(level, text));
  }

  /** Adds lines after an empty one, if there are any. */
  public void paragraph(GoalResult.Level level, List<String> texts) {
    if (!texts.isEmpty()) {
      add(GoalResult.Level.INFO, "");
      add(level, texts);
    }
  }

  public List<GoalResult.Line> lines() {
    return lines;
  }
}
