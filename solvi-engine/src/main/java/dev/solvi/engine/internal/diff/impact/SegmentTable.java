package dev.solvi.engine.internal.diff.impact;

import dev.solvi.engine.internal.diff.impact.ImpactSample.Cell;
import dev.solvi.engine.internal.diff.impact.ImpactSample.Fate;
import dev.solvi.engine.internal.report.ValueDisclosure;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * The true counts of the segments of one field, or of all fields together. They are not fit to be
 * shown.
 *
 * @param fields places in {@code solvi.by}
 * @param rows the largest first
 */
record SegmentTable(List<Integer> fields, List<Segment> rows) {
  /** The decisions that have these values in these fields. */
  record Segment(List<Integer> fields, List<String> values, Map<Fate, Long> fates) {
    boolean has(List<String> all) {
      for (int i = 0; i < fields.size(); i++) {
        if (all.isEmpty() || !all.get(fields.get(i)).equals(values.get(i))) {
          return false;
        }
      }
      return true;
    }

    long count(Predicate<Fate> which) {
      return fates.entrySet().stream()
          .filter(fate -> which.test(fate.getKey()))
          .mapToLong(Map.Entry::getValue)
          .sum();
    }

    long size() {
      return count(fate -> true);
    }

    boolean isCrowd() {
      return size() >= ValueDisclosure.SMALLEST_CROWD;
    }

    /** Returns the rate of the favourable answer. */
    Rate rate(Predicate<Fate> side) {
      return new Rate(count(side), count(Fate::rated));
    }
  }

  /** Returns a table for each field, and then one for all together if there are several. */
  static List<SegmentTable> all(int fields, ImpactTally tally) {
    var tables = new ArrayList<SegmentTable>();
    if (tally.cells.isExact()) {
      IntStream.range(0, fields).forEach(field -> tables.add(of(List.of(field), tally)));
      if (fields > 1) {
        tables.add(of(IntStream.range(0, fields).boxed().toList(), tally));
      }
    }
    return tables;
  }

  static SegmentTable of(List<Integer> fields, ImpactTally tally) {
    var segments = new HashMap<List<String>, Segment>();
    for (Map.Entry<Cell, Long> cell : tally.cells.values().entrySet()) {
      segments
          .computeIfAbsent(
              fields.stream().map(cell.getKey().segment()::get).toList(),
              values -> new Segment(fields, values, new HashMap<>()))
          .fates()
          .merge(cell.getKey().fate(), cell.getValue(), Long::sum);
    }
    return new SegmentTable(
        fields,
        segments.values().stream()
            .sorted(
                Comparator.<Segment>comparingLong(row -> -row.size())
                    .thenComparing(row -> row.values().toString()))
            .toList());
  }
}
