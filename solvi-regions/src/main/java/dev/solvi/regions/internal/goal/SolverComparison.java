package dev.solvi.regions.internal.goal;

import dev.solvi.regions.internal.decision.SymbolicDecision;
import dev.solvi.regions.internal.decision.SymbolicDecisionLoader;
import dev.solvi.regions.internal.explore.DifferenceFinder;
import dev.solvi.regions.internal.explore.RegionSet;
import dev.solvi.regions.internal.explore.RegionSplitter;
import dev.solvi.regions.internal.explore.UnreachedCodeGaps;
import dev.solvi.regions.internal.induction.LockStepProof;
import dev.solvi.regions.internal.machine.AnalysisGap;
import dev.solvi.regions.internal.output.BuildComparison;
import dev.solvi.regions.internal.output.BuildComparison.Verdict;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The step of a comparison in which the solver proves two versions equal, or finds where not. */
record SolverComparison(SolverSession session, Consumer<DifferenceFinder.Difference> listener) {

  /** The share of the budget for the current build's paths. The rest is for the earlier one's. */
  private static final double FOR_REGIONS = 0.6;

  /** Defers the verdict, since a later decision may run code that this one does not reach. */
  Supplier<BuildComparison> solve(SymbolicDecision declared, SymbolicDecisionLoader build) {
    Optional<LockStepProof.Proved> proof =
        session.budget.onlyDescribes()
            ? Optional.empty()
            : new UnboundedComparison(session).prove(declared, build);
    if (proof.isEmpty()) {
      return search(declared, build);
    }
    return () -> {
      List<AnalysisGap> gaps = UnreachedCodeGaps.between(proof.get().own(), proof.get().other());
      Verdict verdict = gaps.isEmpty() ? Verdict.EQUIVALENT : Verdict.UNKNOWN;
      return new BuildComparison(proof.get().own(), verdict, List.of(), gaps);
    };
  }

  private Supplier<BuildComparison> search(
      SymbolicDecision declared, SymbolicDecisionLoader build) {
    RegionSplitter decomposer = session.decomposer();
    var differences = new DifferenceFinder(decomposer);
    RegionSet decomposition =
        session.budget.within(FOR_REGIONS, () -> decomposer.decompose(declared));
    SymbolicDecision decision = decomposition.decision();
    SymbolicDecision other = session.counterpart(build, decision);
    List<DifferenceFinder.Difference> changes = differences.between(decomposition, other, listener);
    if (decision.domain().isTooNarrow()) { // for the earlier build
      return search(decision.widened(), build);
    }
    Optional<SymbolicDecision> longer =
        changes.isEmpty()
            ? decision.withLongerLists(decomposition.runs().size())
            : Optional.empty();
    if (longer.isPresent()) {
      return search(longer.get(), build);
    }
    return () -> {
      List<AnalysisGap> gaps =
          differences.gaps().isEmpty()
              ? UnreachedCodeGaps.between(decision, other)
              : differences.gaps();
      Verdict unchanged = gaps.isEmpty() ? Verdict.EQUIVALENT : Verdict.UNKNOWN;
      Verdict verdict = changes.isEmpty() ? unchanged : Verdict.DIFFERENT;
      return new BuildComparison(decision, verdict, changes, gaps);
    };
  }
}
