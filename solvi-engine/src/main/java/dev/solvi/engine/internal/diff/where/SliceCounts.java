package dev.solvi.engine.internal.diff.where;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gathers what the searches of all groups want counted, and counts it in one go. */
final class SliceCounts {
  /**
   * The decisions that have a mark and meet some conditions.
   *
   * @param byCell whether more than their number is wanted
   */
  private record Slice(long mark, List<FieldCondition> conditions, boolean byCell) {
    boolean has(DecisionProfile profile) {
      boolean has = profile.has(mark);
      for (int i = 0; has && i < conditions.size(); i++) {
        has = conditions.get(i).takes(profile.cellOf(conditions.get(i).field()));
      }
      return has;
    }
  }

  private final Map<Slice, CellCounts> counted = new HashMap<>();
  private final Set<Slice> wanted = new LinkedHashSet<>();

  /** Returns the cells of a slice; null until after the next {@link #countWanted}. */
  @Nullable CellCounts cells(long mark, List<FieldCondition> conditions) {
    return get(new Slice(mark, List.copyOf(conditions), true));
  }

  /** Returns the size of a slice; negative until after the next {@link #countWanted}. */
  long size(long mark, List<FieldCondition> conditions) {
    CellCounts counts = get(new Slice(mark, List.copyOf(conditions), false));
    return counts == null ? -1 : counts.total();
  }

  private @Nullable CellCounts get(Slice slice) {
    CellCounts counts = counted.get(slice);
    if (counts == null) {
      wanted.add(slice);
    }
    return counts;
  }

  /** Returns false if nothing was wanted. */
  boolean countWanted(ProfileCounts profiles) throws IOException {
    if (wanted.isEmpty()) {
      return false;
    }
    List<Slice> slices = List.copyOf(wanted);
    var counts = new ArrayList<CellCounts>();
    for (Slice slice : slices) {
      var cells = new CellCounts();
      counts.add(cells);
      counted.put(slice, cells);
    }
    wanted.clear();
    profiles.forEach(
        (profile, decisions) -> {
          for (int i = 0; i < slices.size(); i++) {
            if (!slices.get(i).has(profile)) {
              continue;
            }
            if (slices.get(i).byCell) {
              counts.get(i).add(profile, decisions);
            } else {
              counts.get(i).add(decisions);
            }
          }
        });
    return true;
  }
}
