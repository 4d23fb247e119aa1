package dev.solvi.regions.internal.output;

import dev.solvi.engine.internal.model.EnumWords;
import dev.solvi.regions.internal.decision.SymbolicDecision;
import dev.solvi.regions.internal.explore.DifferenceFinder;
import dev.solvi.regions.internal.machine.AnalysisGap;
import dev.solvi.regions.internal.merge.ChangeSummary;
import java.util.List;
import java.util.stream.Stream;

/** The result of comparing one decision with its version in an earlier build. */
public record BuildComparison(
    SymbolicDecision decision,
    Verdict verdict,
    List<DifferenceFinder.Difference> changes,
    List<AnalysisGap> gaps,
    ChangeSummary summary) {

  public BuildComparison(
      SymbolicDecision decision,
      Verdict verdict,
      List<DifferenceFinder.Difference> changes,
      List<AnalysisGap> gaps) {
    this(decision, verdict, changes, gaps, ChangeSummary.NONE);
  }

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
        decision, verdict.passes() ? Verdict.UNKNOWN : verdict, changes, all, summary);
  }

  /** Returns this as a difference, which the solver need not have found. */
  public BuildComparison describedBy(ChangeSummary description) {
    return new BuildComparison(decision, Verdict.DIFFERENT, changes, gaps, description);
  }

  /** Whether every difference in the domain lies in one of the regions. */
  boolean isComplete() {
    return gaps.isEmpty() && summary.stray() == null;
  }

  /** Whether the merged conditions hold for just the inputs on which the builds differ. */
  boolean isExact() {
    return summary.exact() && isComplete();
  }
}
