package dev.solvi.engine.internal.variant;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.Safeguard;
import dev.solvi.engine.internal.coverage.RunCoverage;
import dev.solvi.engine.internal.model.Outcome;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One run of a variant.
 *
 * @param outcome null if it was halted, in which case the coverage says why
 * @param generated the answers that it needed and that its case does not give, by their keys
 */
public record VariantRun(
    @Nullable Outcome outcome, RunCoverage coverage, Map<String, JsonNode> generated) {

  public VariantRun(@Nullable Outcome outcome, RunCoverage coverage) {
    this(outcome, coverage, Map.of());
  }

  /** Whether it cost a time-out or a JVM, so that its like should not be tried again. */
  public boolean timedOutOrCrashed() {
    return coverage.halt() != null && coverage.halt().isExpensiveToRepeat();
  }

  /** Whether all of the input fitted the subject's types, and each call had an answer that did. */
  public boolean isBound() {
    return !(outcome instanceof Outcome.Refused)
        && !(outcome instanceof Outcome.Failed)
        && (outcome == null || !outcome.safeguards().contains(Safeguard.TYPE_REJECTED));
  }
}
