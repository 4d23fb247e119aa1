package dev.solvi.engine.internal.diff;

import dev.solvi.engine.internal.source.Baseline;
import dev.solvi.internal.json.Names;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The questions that any row of a log answers. Many logs leave nulls out, and there a question that
 * one row lacks is no new question: its answer was null. A table speaks only for itself.
 * Thread-safe.
 */
final class LoggedQuestions {

  private static final int MAX_QUESTIONS = 10_000;

  private final BaselineRescan log;
  private @Nullable Map<String, Set<String>> keys;

  LoggedQuestions(BaselineRescan log) {
    this.log = log;
  }

  /** Reads the whole log when it is first asked, which few diffs ever do. */
  synchronized boolean has(Baseline.Item item, String question) {
    if (keys == null) {
      keys = read();
    }
    return keys.getOrDefault(scopeOf(item), Set.of()).contains(Names.key(question));
  }

  private static String scopeOf(Baseline.Item item) {
    return item.part().isATable() ? String.valueOf(item.part().name()) : "";
  }

  private Map<String, Set<String>> read() {
    var all = new HashMap<String, Set<String>>();
    log.visit(
        (item, subject, recorded) -> {
          Set<String> found = all.computeIfAbsent(scopeOf(item), unused -> new HashSet<>());
          recorded.expectation().answers().keySet().forEach(name -> found.add(Names.key(name)));
          return found.size() < MAX_QUESTIONS;
        });
    return all;
  }
}
