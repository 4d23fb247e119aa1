package dev.solvi.engine.internal.explain;

import java.util.HashMap;
import java.util.Map;

/** Counts, for each branch, the passing and the failing variants that took it. */
final class BranchSeparation {
  private static final class Side {
    final Map<Integer, Integer> takers = new HashMap<>();
    int runs;

    double shareOf(int site) {
      return runs == 0 ? 0 : (double) takers.getOrDefault(site, 0) / runs;
    }
  }

  private final Side passing = new Side();
  private final Side failing = new Side();

  /** A run that was not put to the code, or left no trace, tells nothing. */
  void add(Experiment.Observation run) {
    int[] covered = run.coverage().covered();
    if (run.verdict() != Experiment.Verdict.VOID && covered.length > 0) {
      Side side = run.passed() ? passing : failing;
      side.runs++;
      for (int site : covered) {
        side.takers.merge(site, 1, Integer::sum);
      }
    }
  }

  /**
   * Returns from 0, for a branch that says nothing of the verdict, to 1 for one that decides it.
   */
  double of(int site) {
    return Math.abs(passing.shareOf(site) - failing.shareOf(site));
  }
}
