package dev.solvi.engine.internal.diff;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.Response;
import dev.solvi.engine.internal.compare.DeclaredPaths;
import dev.solvi.engine.internal.model.Mismatch;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.internal.bind.OpaqueValues;
import dev.solvi.internal.diff.StepComparison;
import dev.solvi.internal.json.ValuePath;
import java.util.List;
import java.util.Optional;

/** Another answer is no change if the decision did not get what it had then. */
final class RestorationCheck {
  private RestorationCheck() {}

  /**
   * Checks a decision that has mismatches.
   *
   * @throws RowException if it was not restored, or a value that differs cannot be seen into
   */
  static void requireRestored(RerunDecision rerun) {
    Optional<String> obstacle = obstacle(rerun.recorded(), rerun.outcome(), rerun.mismatches());
    if (obstacle.isPresent()) {
      throw new RowException(
          obstacle.get(),
          rerun.outcome().steps().stream()
              .flatMap(step -> step.error().stream())
              .findFirst()
              .orElse(""));
    }
    for (Mismatch change : rerun.mismatches()) {
      JsonNode opaque = change.opaqueValue();
      if (opaque != null) {
        String path =
            change.question() + (change.difference() == null ? "" : change.difference().path());
        boolean declared =
            new DeclaredPaths(rerun.subject().schema().questions()).declares(ValuePath.parse(path));
        throw new RowException(
            (declared ? path : "a part of the outcome")
                + " is "
                + OpaqueValues.explain(opaque)
                + "; or list its path in solvi.ignore",
            path);
      }
    }
  }

  /** Returns what, by the steps, kept a decision from being restored as it was. */
  static Optional<String> obstacle(Response recorded, Outcome outcome, List<Mismatch> mismatches) {
    Response now = outcome.response();
    for (int i = 0; now != null && i < mismatches.size(); i++) {
      Optional<String> found = StepComparison.obstacle(mismatches.get(i).question(), recorded, now);
      if (found.isPresent()) {
        return found;
      }
    }
    return Optional.empty();
  }
}
