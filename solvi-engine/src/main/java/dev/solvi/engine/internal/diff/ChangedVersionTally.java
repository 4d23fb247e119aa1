package dev.solvi.engine.internal.diff;

import dev.solvi.Response;
import dev.solvi.engine.internal.source.DecisionPlace;
import dev.solvi.internal.diff.RecorderNotes;
import java.util.Map;
import java.util.TreeMap;

/** Finds the version of the application that made most of the changes that are not accepted. */
final class ChangedVersionTally implements ChangeListener {
  private static final int MAX_VERSIONS = 1_000;
  private static final int MAX_LENGTH = 300;

  private final Map<String, Long> counts = new TreeMap<>();

  /** Returns the version that a record names; empty if it names none. */
  static String versionOf(Response recorded) {
    return recorded.notes().get(RecorderNotes.VERSION) instanceof String version
            && version.length() <= MAX_LENGTH
        ? version
        : "";
  }

  @Override
  public void changed(DecisionPlace place, DecisionFinding.Difference change) {
    String version = change.version();
    if (!version.isEmpty()
        && !change.isAccepted()
        && (counts.size() < MAX_VERSIONS || counts.containsKey(version))) {
      counts.merge(version, 1L, Long::sum);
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
