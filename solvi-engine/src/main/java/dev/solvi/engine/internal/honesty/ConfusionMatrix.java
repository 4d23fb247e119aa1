package dev.solvi.engine.internal.honesty;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Counts, for one question, how often each label met each answer. */
final class ConfusionMatrix {
  /** The rarer labels, as of a question for a number, share a row and a column. */
  private static final int MAX_LABELS = 20;

  private static final String OTHER = "(other)";
  private static final String OTHER_WRONG = "(other, wrong)";

  private record Cell(String expected, String actual) {}

  /** The counts, with a row for each expected label and a column for each answer. */
  record Grid(List<String> expected, List<String> actual, List<List<Long>> counts) {}

  private final Map<Cell, Long> counts = new HashMap<>();

  void add(ScoredAnswer answer) {
    counts.merge(new Cell(answer.expected(), answer.actual()), 1L, Long::sum);
  }

  Grid grid() {
    Set<String> kept = commonestLabels();
    Comparator<String> order =
        Comparator.comparing((String label) -> label.startsWith("(")).thenComparing(label -> label);
    var rows = new TreeSet<>(order);
    var columns = new TreeSet<>(order);
    var folded = new HashMap<Cell, Long>();
    counts.forEach(
        (cell, count) -> {
          String other = cell.actual.equals(cell.expected) ? OTHER : OTHER_WRONG;
          var shown =
              new Cell(
                  kept.contains(cell.expected) ? cell.expected : OTHER,
                  kept.contains(cell.actual) ? cell.actual : other);
          rows.add(shown.expected);
          columns.add(shown.expected); // so that every row has its cell for the right answer
          columns.add(shown.actual);
          folded.merge(shown, count, Long::sum);
        });
    return new Grid(
        List.copyOf(rows),
        List.copyOf(columns),
        rows.stream()
            .map(
                row ->
                    columns.stream()
                        .map(column -> folded.getOrDefault(new Cell(row, column), 0L))
                        .toList())
            .toList());
  }

  private Set<String> commonestLabels() {
    var totals = new TreeMap<String, Long>();
    counts.forEach(
        (cell, count) -> {
          totals.merge(cell.expected, count, Long::sum);
          totals.merge(cell.actual, count, Long::sum);
        });
    var kept = new HashSet<>(Set.of(AnswerScorer.ABSTAINS));
    totals.entrySet().stream()
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
        .limit(MAX_LABELS)
        .forEach(label -> kept.add(label.getKey()));
    return kept;
  }
}
