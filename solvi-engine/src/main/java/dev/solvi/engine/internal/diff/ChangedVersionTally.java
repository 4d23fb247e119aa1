package dev.solvi.engine.internal.diff;

import dev.solvi.Response;
import dev.solvi.engine.internal.source.Baseline;
import dev.solvi.internal.diff.RecorderNotes;
import java.util.Map;
import java.util.TreeMap;

/** Finds the version of the application that made most of the changes that are not accepted. */
final class ChangedVersionTally implements DiffPass.Listener {
  /** Each record has to be read again, so after the first ones only every hundredth is. */
  private static final int ALL_UP_TO = 1_000;

  private static final int STRIDE = 100;
  private static final int MAX_VERSIONS = 1_000;
  private static final int MAX_LENGTH = 300;

  private final Map<String, Long> counts = new TreeMap<>();
  private long changed;

  @Override
  public void changed(Baseline.Item item, DecisionFinding.Compared change) {
    if (change.isAccepted()) {
      return;
    }
    long weight = ++changed <= ALL_UP_TO ? 1 : STRIDE;
    if (changed % weight != 0) {
      return;
    }
    Response recorded = item.reader().get().query().recorded();
    if (recorded != null
        && recorded.notes().get(RecorderNotes.VERSION) instanceof String version
        && version.length() <= MAX_LENGTH
        && (counts.size() < MAX_VERSIONS || counts.containsKey(version))) {
      counts.merge(version, weight, Long::sum);
    }
  }

  /** Returns that version as the records have it; empty if none has one. */
  String commonest() {
    return counts.entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse("");
  }
}
