package dev.solvi.engine.internal.diff.where;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the profiles that another JVM has made into those that this one would have. */
public final class ProfileTranslation {
  /** The numbers here for those of one system there. Cells between thresholds are the same. */
  record OfASystem(long mark, Map<Integer, Integer> fields, Map<Integer, Integer> constants) {}

  private final Map<Long, OfASystem> systems;
  private final List<Map<Integer, Integer>> segments;

  ProfileTranslation(Map<Long, OfASystem> systems, List<Map<Integer, Integer>> segments) {
    this.systems = systems;
    this.segments = segments;
  }

  /**
   * Takes one without the marks of groups. Returns null if its system has other thresholds here.
   */
  public @Nullable DecisionProfile of(DecisionProfile foreign) {
    OfASystem system = systems.get(foreign.marks()[0]);
    if (system == null) {
      return null;
    }
    long[] entries = foreign.entries().clone();
    int size = 0;
    for (long entry : foreign.entries()) {
      int field = DecisionProfile.fieldIn(entry);
      int cell = DecisionProfile.cellIn(entry);
      Integer own = system.fields.get(field); // none in a system with too many
      if (field >= SegmentTies.FIRST_FIELD) {
        Map<Integer, Integer> cells = segments.get(field - SegmentTies.FIRST_FIELD);
        entries[size++] = DecisionProfile.entry(field, cells.getOrDefault(cell, cell));
      } else if (own != null) {
        entries[size++] = DecisionProfile.entry(own, system.constants.getOrDefault(cell, cell));
      }
    }
    Arrays.sort(entries, 0, size);
    return new DecisionProfile(Arrays.copyOf(entries, size), system.mark);
  }
}
