package dev.solvi.engine.internal.source;

import dev.solvi.internal.json.Names;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The columns of a baseline's files that are no input and no question. Thread-safe. */
final class UnusedColumns {
  private final Set<String> names = new LinkedHashSet<>();
  private final Set<String> usedInFigures = ConcurrentHashMap.newKeySet();

  synchronized void add(List<String> columns) {
    names.addAll(columns);
  }

  synchronized List<String> names() {
    return List.copyOf(names);
  }

  void noteUse(String column) {
    usedInFigures.add(Names.key(column));
  }

  List<String> warnings() {
    List<String> unused =
        names().stream().filter(column -> !usedInFigures.contains(Names.key(column))).toList();
    return unused.isEmpty()
        ? List.of()
        : List.of(
            "These columns are no input and no question, and were not compared: "
                + Names.list(unused));
  }
}
