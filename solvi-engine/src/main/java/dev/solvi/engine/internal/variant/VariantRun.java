package dev.solvi.engine.internal.variant;

import dev.solvi.Safeguard;
import dev.solvi.engine.internal.coverage.RunCoverage;
import dev.solvi.engine.internal.model.Outcome;
import org.jspecify.annotations.Nullable;

/**
 * One run of a variant.
 *
 * @param outcome null if it was halted, in which case the coverage says why
 */
public record VariantRun(@Nullable Outcome outcome, RunCoverage coverage) {
  /** Whether it cost a time-out or a JVM, so that its like should not be tried again. */
  public boolean timedOutOrCrashed() {
    return coverage.halt() != null && coverage.halt().isExpensiveToRepeat();
  }

  /** Whether all of the input fitted the subject's types. */
  public boolean isBound() {
    return !(outcome instanceof Outcome.Refused)
        && (outcome == null || !outcome.safeguards().contains(Safeguard.TYPE_REJECTED));
  }
}
