package dev.solvi.engine.internal.diff.where;

import dev.solvi.engine.internal.report.ValueDisclosure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Tells whether a condition follows the segments of {@code solvi.by}, as a currency follows the
 * country. A reader could subtract its counts from theirs, and get a hidden one. To that end a
 * profile has its segments as further fields, on which no condition is made.
 */
final class SegmentTies {
  /** Above the number of any field of a decision. */
  static final int FIRST_FIELD = 1 << 30;

  /** A field with more segments has no table. */
  private static final int MAX_SEGMENTS = 10_001;

  /** How often a condition that has nothing to do with the segments may seem to. */
  private static final double CHANCE = 0.01;

  private final List<Map<String, Integer>> cells = new ArrayList<>();

  /** Returns a profile with a decision's segment in each field. */
  DecisionProfile place(DecisionProfile profile, List<String> segments) {
    var entries = new long[segments.size()];
    for (int i = 0; i < entries.length; i++) {
      entries[i] = DecisionProfile.entry(FIRST_FIELD + i, cellOf(i, segments.get(i)));
    }
    return entries.length == 0 ? profile : profile.withFields(entries);
  }

  private int cellOf(int field, String segment) {
    if (field == cells.size()) {
      cells.add(new HashMap<>());
    }
    Map<String, Integer> known = cells.get(field);
    if (known.size() < MAX_SEGMENTS) {
      known.putIfAbsent(segment, known.size() + 1);
    }
    return known.getOrDefault(segment, MAX_SEGMENTS);
  }

  List<Map<String, Integer>> legend() {
    return cells;
  }

  /** Returns for each field the cells here of those in another's legend. */
  List<Map<Integer, Integer>> translationOf(List<Map<String, Integer>> legend) {
    var fields = new ArrayList<Map<Integer, Integer>>();
    for (Map<String, Integer> foreign : legend) {
      var own = new HashMap<Integer, Integer>();
      foreign.forEach((segment, cell) -> own.put(cell, cellOf(fields.size(), segment)));
      fields.add(own);
    }
    return fields;
  }

  /**
   * Whether those who meet a condition are whole segments, or else take or miss one beyond chance.
   */
  static boolean exist(CellCounts all, CellCounts meeting) {
    return meeting.total() < all.total()
        && all.segmentFields().stream().anyMatch(field -> exist(all, meeting, field));
  }

  private static boolean exist(CellCounts all, CellCounts meeting, int field) {
    double share = (double) meeting.total() / all.total();
    boolean anySplit = false;
    boolean anyListed = false;
    for (int segment : all.cells(field)) {
      long size = all.countOf(field, segment);
      long inside = meeting.countOf(field, segment);
      anyListed |= size >= ValueDisclosure.SMALLEST_CROWD;
      if (inside > 0 && inside < size) {
        anySplit = true;
      } else if (Math.pow(inside == 0 ? 1 - share : share, (double) size) * all.cells(field).size()
          < CHANCE) {
        return true;
      }
    }
    return anyListed && !anySplit;
  }
}
