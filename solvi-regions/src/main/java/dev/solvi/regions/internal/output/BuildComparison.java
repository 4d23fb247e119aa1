package dev.solvi.regions.internal.output;

import dev.solvi.regions.internal.decision.SymbolicDecision;
import dev.solvi.regions.internal.explore.DifferenceFinder;
import dev.solvi.regions.internal.machine.AnalysisGap;
import java.util.List;
import java.util.Locale;

/** One decision, now and in an earlier build. */
public record BuildComparison(
    SymbolicDecision decision,
    Verdict verdict,
    List<DifferenceFinder.Difference> changes,
    List<AnalysisGap> gaps) {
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
