package dev.solvi.engine.internal.diff;

import dev.solvi.engine.internal.source.Baseline;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.internal.json.Names;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The questions that any row of a log answers. Many logs leave nulls out, and there a question that
 * one row lacks is no new question: its answer was null. Thread-safe.
 */
final class LoggedQuestions {
  /** Opens the log once more. */
  interface Source {
    Baseline open() throws IOException;
  }

  private static final int MAX_QUESTIONS = 10_000;

  private final Source source;
  private @Nullable Set<String> keys;

  LoggedQuestions(Source source) {
    this.source = source;
  }

  /** Reads the whole log when it is first asked, which few diffs ever do. */
  synchronized boolean has(String question) {
    if (keys == null) {
      keys = read();
    }
    return keys.contains(Names.key(question));
  }

  private Set<String> read() {
    var found = new HashSet<String>();
    try (Baseline log = source.open()) {
      for (Baseline.Item item = log.next();
          item != null && found.size() < MAX_QUESTIONS;
          item = log.next()) {
        try {
          item.reader()
              .get()
              .expectation()
              .answers()
              .keySet()
              .forEach(name -> found.add(Names.key(name)));
        } catch (RowException ignored) {
          // The diff reports this row when it comes to it.
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return found;
  }
}
