package dev.solvi.engine.internal.report;

import dev.solvi.engine.internal.protocol.Outcome;
import java.util.ArrayList;
import java.util.List;

/** Gathers lines for the console, with all that a terminal would obey escaped. */
final class Page {
  private final List<Outcome.Line> lines = new ArrayList<>();

  void add(Outcome.Level level, String text) {
    lines.add(new Outcome.Line(level, Text.printable(text)));
  }

  void add(Outcome.Level level, List<String> texts) {
    texts.forEach(text -> add(level, text));
  }

  /** Adds lines after an empty one, if there are any. */
  void paragraph(Outcome.Level level, List<String> texts) {
    if (!texts.isEmpty()) {
      add(Outcome.Level.INFO, "");
      add(level, texts);
    }
  }

  List<Outcome.Line> lines() {
    return lines;
  }
}
