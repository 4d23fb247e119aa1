package dev.solvi.engine.internal.diff.where;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;

/** How many of some decisions lie in each cell of each field. */
final class CellCounts {
  private final Map<Integer, Map<Integer, long[]>> byField = new HashMap<>();
  private long total;

  void add(long decisions) {
    total += decisions;
  }

  void add(DecisionProfile profile, long decisions) {
    add(decisions);
    for (long entry : profile.entries()) {
      long[] count =
          byField
              .computeIfAbsent(DecisionProfile.fieldIn(entry), unused -> new HashMap<>())
              .computeIfAbsent(DecisionProfile.cellIn(entry), unused -> new long[1]);
      count[0] += decisions;
    }
  }

  long total() {
    return total;
  }

  /** Returns the fields that have been seen, without those for segments. */
  List<Integer> fields() {
    return byField.keySet().stream().filter(field -> field < SegmentTies.FIRST_FIELD).toList();
  }

  List<Integer> segmentFields() {
    return byField.keySet().stream().filter(field -> field >= SegmentTies.FIRST_FIELD).toList();
  }

  /** Returns the cells in which a field has been seen. */
  Set<Integer> cells(int field) {
    return byField.getOrDefault(field, Map.of()).keySet();
  }

  long countOf(int field, int cell) {
    long[] count = byField.getOrDefault(field, Map.of()).get(cell);
    return count == null ? 0 : count[0];
  }

  long count(int field, IntPredicate cells) {
    long present = 0;
    long taken = 0;
    for (Map.Entry<Integer, long[]> cell : byField.getOrDefault(field, Map.of()).entrySet()) {
      present += cell.getValue()[0];
      taken += cells.test(cell.getKey()) ? cell.getValue()[0] : 0;
    }
    return taken + (cells.test(CellScale.ABSENT) ? total - present : 0);
  }

  long count(FieldCondition condition) {
    return count(condition.field(), condition::takes);
  }
}
