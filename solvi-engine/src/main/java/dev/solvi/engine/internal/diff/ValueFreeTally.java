package dev.solvi.engine.internal.diff;

import dev.solvi.engine.internal.report.ValueDisclosure;
import dev.solvi.engine.internal.source.DecisionPlace;
import java.util.LinkedHashMap;
import java.util.List;

/**
 * Counts changes as a diff without {@code solvi.showValues} would. Its groups stay on the HTML
 * report when the next build takes the values off it.
 */
final class ValueFreeTally implements ChangeListener {
  private final GroupCounter<DiffTally.GroupKey> groups = DiffTally.groupCounter();

  @Override
  public void changed(DecisionPlace place, DecisionFinding.Difference decision) {
    var merged = new LinkedHashMap<DiffTally.GroupKey, DecisionFinding.Change>();
    for (DecisionFinding.Change change : decision.changes()) {
      ChangeKind kind = change.showsValues() ? change.plainKind() : change.kind();
      var key = new DiffTally.GroupKey(kind, false, change.reason());
      merged.merge(key, change, DecisionFinding.Change::plus);
    }
    int rank = 0;
    for (var entry : merged.entrySet()) {
      DecisionFinding.Change change = entry.getValue();
      groups
          .count(entry.getKey(), place, rank++, "")
          .addShift(change.from(), change.shift(), change.currency());
    }
  }

  /** Returns the groups, less those of the paths that the whole tally has found unstable. */
  List<DiffResult.Group> groups(DiffTally whole) {
    return DiffFigures.groups(groups, ValueDisclosure.NONE).stream()
        .filter(group -> !DiffFigures.isUnstable(group, whole))
        .toList();
  }
}
