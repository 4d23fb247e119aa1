package dev.solvi.engine.internal.source.csv;

import dev.solvi.engine.internal.source.RowException;
import dev.solvi.internal.json.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What each column of a header means. */
record Columns(List<Column> read, List<String> ignored) {
  private static final Set<String> TIMES = Set.of("time", "timestamp", "decidedat");

  static Columns of(List<String> names, Vocabulary vocabulary, @Nullable String timeColumn) {
    var read = new ArrayList<Column>();
    var ignored = new ArrayList<String>();
    var times = new ArrayList<Column>();
    for (int i = 0; i < names.size(); i++) {
      String name = names.get(i);
      Column column = column(i, names, vocabulary);
      boolean time =
          timeColumn == null
              ? column == null && TIMES.contains(Names.key(name))
              : Names.key(name).equals(Names.key(timeColumn));
      if (time) {
        times.add(new Column(i, name, Column.Role.TIME, List.of(), Kind.ZONED_TIME));
      }
      if (column != null) {
        read.add(column);
      } else if (!time && !name.isEmpty()) {
        ignored.add(name);
      }
    }
    refuseOverlaps(read);
    if (times.size() > 1) {
      throw new RowException(
          both(times.get(0), times.get(1)) + " could both be the time; set solvi.timeColumn");
    } else if (times.isEmpty() && timeColumn != null) {
      throw new RowException(
          "solvi.timeColumn: there is no column \""
              + timeColumn
              + "\""
              + Names.advice(timeColumn, names));
    }
    read.addAll(times);
    return new Columns(List.copyOf(read), List.copyOf(ignored));
  }

  /** Whether a column holds this input, or a part of it. */
  boolean give(String input) {
    return read.stream()
        .anyMatch(
            column -> column.role() == Column.Role.INPUT && column.path().get(0).equals(input));
  }

  private static @Nullable Column column(int index, List<String> names, Vocabulary vocabulary) {
    String name = names.get(index);
    Vocabulary.Target input = vocabulary.input(name);
    Vocabulary.Target question = vocabulary.question(name);
    if (input != null && question != null) {
      // A prefix on the other column of the pair settles this one too.
      boolean inputTaken = isTaken(input, names, vocabulary::input, vocabulary::question);
      if (inputTaken == isTaken(question, names, vocabulary::question, vocabulary::input)) {
        throw new RowException(
            "column \"%s\" names both an input and a question; call it state.%s or answers.%s"
                .formatted(name, name, name));
      }
      input = inputTaken ? null : input;
    }
    if (input != null) {
      return new Column(index, name, Column.Role.INPUT, input.path(), Kind.of(input.type()));
    }
    return question == null
        ? null
        : new Column(index, name, Column.Role.ANSWER, question.path(), Kind.of(question.type()));
  }

  private static boolean isTaken(
      Vocabulary.Target target,
      List<String> names,
      Function<String, Vocabulary.@Nullable Target> side,
      Function<String, Vocabulary.@Nullable Target> otherSide) {
    return names.stream().anyMatch(n -> target.equals(side.apply(n)) && otherSide.apply(n) == null);
  }

  static void refuseOverlaps(List<Column> columns) {
    for (int i = 0; i < columns.size(); i++) {
      Column a = columns.get(i);
      for (Column b : columns.subList(i + 1, columns.size())) {
        List<String> shared = a.path().subList(0, Math.min(a.path().size(), b.path().size()));
        if (a.role() == b.role() && shared.equals(b.path().subList(0, shared.size()))) {
          throw new RowException(
              both(a, b) + " both give " + String.join(".", shared) + "; remove or rename one");
        }
      }
    }
  }

  private static String both(Column a, Column b) {
    return "columns %s (\"%s\") and %s (\"%s\")"
        .formatted(a.index() + 1, a.name(), b.index() + 1, b.name());
  }
}
