package dev.solvi.engine.internal.corpus;

import dev.solvi.engine.internal.source.json.JsonMembers;
import java.util.function.Supplier;

/**
 * Where a row stands, and whether reports may quote it. A committed row is as open as a case; one
 * that is being imported is still production data.
 */
record CorpusRowOrigin(String place, boolean quotable) {
  static CorpusRowOrigin inCorpus(String path, JsonMembers row) {
    return new CorpusRowOrigin(path + ":" + row.line(), true);
  }

  /** Returns a line about the row: what may always be said, and what shows its values. */
  String line(String plain, Supplier<String> values) {
    String shown = quotable ? values.get() : "";
    return place
        + "  "
        + plain
        + (plain.isEmpty() || shown.isEmpty() ? "" : ": ")
        + shown
        + (quotable ? "" : " (for its values, set solvi.showValues=true)");
  }
}
