package dev.solvi.regions.internal.explore;

import dev.solvi.regions.internal.budget.SolverBudget;
import dev.solvi.regions.internal.decision.ConcreteResult;
import dev.solvi.regions.internal.decision.SymbolicDecision;
import dev.solvi.regions.internal.decision.SymbolicRun;
import dev.solvi.regions.internal.explore.PathExplorer.Path;
import dev.solvi.regions.internal.machine.AnalysisGap;
import dev.solvi.regions.internal.term.Constraint;
import dev.solvi.regions.internal.term.ConstraintPrinter;
import dev.solvi.regions.internal.term.Variable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The paths that need an untested null, NaN or the like. They count for every proof, but are a
 * region only where they take a branch that no other input does.
 *
 * @param gaps those of the search so far, which this adds to
 */
record UnusualPaths(SymbolicDecision decision, SolverBudget budget, Set<AnalysisGap> gaps) {
  static final String TOO_MANY =
      "there are too many paths for null, NaN and failed calls; raise solvi.maxRegions, or rule those out with solvi.allowNull=false, solvi.allowNaN=false or solvi.allowThrows=false";

  /** Returns the paths that are regions, and checks the others by running them. */
  List<Path> thatTakeNewBranches(List<Path> unusual, List<SymbolicRun> all) {
    var taken =
        new HashSet<>(
            RegionSplitter.sidesTaken(all.stream().filter(run -> !run.isUnusual()).toList()));
    var shown = new ArrayList<Path>();
    for (Path path : unusual) {
      if (taken.addAll(RegionSplitter.sidesTaken(List.of(path.run())))) {
        shown.add(path);
      } else if (path.run().gaps().isEmpty()
          && !lacksTheWholeInput(path.run())
          && !budget.isOutOfTime()) {
        check(path.run());
      }
    }
    return shown;
  }

  /** A case's state cannot say that a lone map is null. */
  private static boolean lacksTheWholeInput(SymbolicRun run) {
    return run.conditions().stream()
        .anyMatch(each -> each.detail() instanceof Variable flag && flag.id().isEmpty());
  }

  private void check(SymbolicRun run) {
    ConcreteResult real = decision.ask(decision.query(run.input(), run.calls(), List.of()));
    if (!decision.predicts(run.result(), run.input(), real)) {
      String where = Constraint.join(ConstraintPrinter.of(run.conditions(), term -> false));
      gaps.add(
          new AnalysisGap(
              decision.name(),
              "where "
                  + where
                  + ", the code gives "
                  + real
                  + ", and solvi's reading of it "
                  + run.result()));
    }
  }
}
