package dev.solvi.regions.internal.output;

import dev.solvi.engine.internal.model.EnumWords;
import dev.solvi.regions.internal.decision.SymbolicDecision;
import dev.solvi.regions.internal.explore.DifferenceFinder;
import dev.solvi.regions.internal.machine.AnalysisGap;
import java.util.List;
import java.util.stream.Stream;

/** The result of comparing one decision with its version in an earlier build. */
public record BuildComparison(
    SymbolicDecision decision,
    Verdict verdict,
    List<DifferenceFinder.Difference> changes,
    List<AnalysisGap> gaps) {
  /** Ordered from best to worst. The verdict of several decisions is their worst. */
  public enum Verdict {
    SAME_CODE,
    EQUIVALENT,
    UNKNOWN,
    DIFFERENT;

    boolean passes() {
      return compareTo(EQUIVALENT) <= 0;
    }

    String word() {
      return EnumWords.of(this).replace('_', '-');
    }
  }

  /** Returns this with one more gap, which comes first, and leaves no proof. */
  public BuildComparison with(AnalysisGap gap) {
    List<AnalysisGap> all = Stream.concat(Stream.of(gap), gaps.stream()).distinct().toList();
    return new BuildComparison(
        decision, verdict.passes() ? Verdict.UNKNOWN : verdict, changes, all);
  }
}
