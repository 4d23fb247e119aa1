package dev.solvi.regions.internal.goal;

import dev.solvi.regions.internal.decision.SymbolicDecision;
import dev.solvi.regions.internal.decision.SymbolicDecisionLoader;
import dev.solvi.regions.internal.explore.DifferenceFinder;
import dev.solvi.regions.internal.explore.RegionSet;
import dev.solvi.regions.internal.explore.RegionSplitter;
import dev.solvi.regions.internal.induction.LockStepProof;
import java.util.Optional;

/**
 * The step of a comparison that proves two versions equal for lists and loops of any length, which
 * no search of their paths can.
 */
record UnboundedComparison(SolverSession session) {
  private static final int SAMPLED_REGIONS = 12;

  /** The share of the budget, so that a search can follow a proof that fails. */
  private static final double SHARE = 0.5;

  /** Returns the proof, unless there is none or a short search settles the matter without one. */
  Optional<LockStepProof.Proved> prove(SymbolicDecision declared, SymbolicDecisionLoader build) {
    return session.budget.onlyDescribes()
        ? Optional.empty()
        : session.budget.within(SHARE, () -> afterASample(declared, build));
  }

  /** A proof's runs are never executed, so some paths are first held against real calls. */
  private Optional<LockStepProof.Proved> afterASample(
      SymbolicDecision declared, SymbolicDecisionLoader build) {
    RegionSplitter decomposer = session.decomposer();
    RegionSplitter sampler = decomposer.limitedTo(SAMPLED_REGIONS);
    RegionSet sample = sampler.decompose(declared);
    var differences = new DifferenceFinder(sampler);
    boolean agree =
        differences.between(sample, session.counterpart(build, sample.decision())).isEmpty();
    return agree
        ? LockStepProof.despite(
            differences.gaps(),
            decomposer,
            sample.decision(),
            own -> session.counterpart(build, own))
        : Optional.empty();
  }
}
