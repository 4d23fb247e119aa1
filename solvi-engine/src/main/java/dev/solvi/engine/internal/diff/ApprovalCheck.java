package dev.solvi.engine.internal.diff;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Compares what the decisions that an approval saw get today with their approved answers. */
final class ApprovalCheck {
  /** An entry whose decisions the baseline has, with what its answers were sealed with. */
  private record Sealed(Acceptance.Binding binding, DigestSum seal) {}

  private final Map<Acceptance.Key, Sealed> entries = new HashMap<>();

  /** Finds out which of the concerned entries were made on the baseline. */
  ApprovalCheck(List<Acceptance> concerned, ApprovalScope scope) {
    for (Acceptance entry : concerned) {
      Acceptance.Binding binding = entry.binding();
      BaselineDigest baseline = scope.baselines().get(binding.through());
      DigestSum seal = baseline == null ? null : baseline.boundBy(binding);
      if (seal != null) {
        entries.put(entry.key(), new Sealed(binding, seal));
      }
    }
  }

  /** Whether the baseline has the decisions that an entry was made on. */
  boolean canCheck(Acceptance.Key entry) {
    return entries.containsKey(entry);
  }

  /** Returns the number of the last decision that each such entry saw. */
  List<Long> seen() {
    return entries.values().stream().map(entry -> entry.binding.through()).toList();
  }

  /** Whether an entry's decisions get other answers than the approved. */
  boolean refutes(Acceptance.Key key, ApprovedDecisions.Sums today) {
    Sealed entry = entries.get(key);
    return entry != null && !entry.seal.seal(today.of(key).sum()).equals(entry.binding.answers());
  }

  /** Whether a decision that an entry saw changes in a way that no entry is for. */
  boolean hasUnlistedChanges(Acceptance.Key key, ApprovedDecisions.Sums today) {
    Sealed entry = entries.get(key);
    return entry != null
        && today.firstUnlisted().getOrDefault(key.system(), Long.MAX_VALUE)
            <= entry.binding.through();
  }
}
