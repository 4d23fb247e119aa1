package dev.solvi.regions.internal.output;

import dev.solvi.regions.internal.decision.Decision;
import dev.solvi.regions.internal.explore.Differences;
import dev.solvi.regions.internal.machine.Gap;
import java.util.List;
import java.util.Locale;

/** One decision, now and in an earlier build. */
public record Comparison(
    Decision decision, Verdict verdict, List<Differences.Change> changes, List<Gap> gaps) {
  /** From the best to the worst, which is also that of several together. */
  public enum Verdict {
    SAME_CODE,
    EQUIVALENT,
    UNKNOWN,
    DIFFERENT;

    boolean passes() {
      return compareTo(EQUIVALENT) <= 0;
    }

    String word() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }
}
