package dev.solvi.engine.internal.diff;

import dev.solvi.engine.internal.model.FreshAligner;
import dev.solvi.engine.internal.model.Mismatch;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.diff.PathDifference;
import dev.solvi.internal.json.ValuePath;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;

/** Finds where a changed decision differs from itself, as with a random number or a counter. */
final class UnstablePaths {
  private UnstablePaths() {}

  /** Returns the paths, within the changed answers, at which two runs of the same code differ. */
  static Set<ValuePath> between(RerunDecision first, RerunDecision second) {
    var again = new HashMap<String, Mismatch>();
    second.moved().forEach(change -> again.put(change.question(), change));
    FreshAligner fresh = second.outcome().fresh().againstAnotherRun();
    var paths = new LinkedHashSet<ValuePath>();
    for (Mismatch change : first.moved()) {
      // Without a mismatch, the second run gave the recorded answer.
      Mismatch other = again.get(change.question());
      AnswerValue then = other == null ? change.expected() : other.actual();
      AnswerValue now = change.actual();
      if (then != null && now != null) {
        then = fresh.aligned(now, then);
      }
      boolean same =
          (now == null || then == null) ? Objects.equals(now, then) : then.agreesWith(now);
      if (!same) {
        PathDifference.between(change.question(), then, now).forEach(at -> paths.add(at.path()));
      }
    }
    return paths;
  }
}
