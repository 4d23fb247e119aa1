package dev.solvi.engine.internal.variant;

import dev.solvi.Safeguard;
import dev.solvi.engine.internal.coverage.RunCoverage;
import dev.solvi.engine.internal.model.Outcome;
import org.jspecify.annotations.Nullable;

/**
 * One run of a variant.
 *
 * @param reply null if it was halted, which its footprint then tells of
 */
public record VariantRun(@Nullable Outcome reply, RunCoverage footprint) {
  /** Whether it cost a time-out or a JVM, so that its like should not be tried again. */
  public boolean isCasualty() {
    return footprint.halt() != null && footprint.halt().costly();
  }

  /** Whether all of the input fitted the subject's types. */
  public boolean isBound() {
    return !(reply instanceof Outcome.Refused)
        && (reply == null || !reply.safeguards().contains(Safeguard.TYPE_REJECTED));
  }
}
