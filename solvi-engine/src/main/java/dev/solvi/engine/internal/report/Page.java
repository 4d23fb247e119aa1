package dev.solvi.engine.internal.report;

import dev.solvi.engine.internal.protocol.Outcome;
import java.util.ArrayList;
import java.util.List;

/** Gathers lines for the console, with all that a terminal would obey escaped. */
public final class Page {
  private final List<Outcome.Line> lines = new ArrayList<>();

  public void add(Outcome.Level level, String text) {
    lines.add(new Outcome.Line(level, Text.printable(text)));
  }

  public void add(Outcome.Level level, List<String> texts) {
    texts.forEach(text -> add(level, text));
  }

  /** Adds lines after an empty one, if there are any. */
  public void paragraph(Outcome.Level level, List<String> texts) {
    if (!texts.isEmpty()) {
      add(Outcome.Level.INFO, "");
      add(level, texts);
    }
  }

  public List<Outcome.Line> lines() {
    return lines;
  }
}
