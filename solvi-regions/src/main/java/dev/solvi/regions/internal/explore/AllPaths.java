package dev.solvi.regions.internal.explore;

import dev.solvi.regions.internal.decision.SymbolicRun;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Term;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/** Visits every path of a decision, for a proof. */
public record AllPaths(RegionSplitter decomposer) {

  /**
   * Visits the paths within some conditions for as long as the visitor returns true.
   *
   * @param start an input that meets the conditions
   * @return whether all were visited, and none has a gap
   */
  public boolean visit(
      Function<Assignment, SymbolicRun> decision,
      List<Term> within,
      Assignment start,
      Predicate<SymbolicRun> visitor) {
    var explorer = new PathExplorer(decomposer, decision, within, start);
    for (PathExplorer.Path path = explorer.next(); path != null; path = explorer.next()) {
      if (!visitor.test(path.run())) {
        return false;
      }
    }
    return explorer.gaps().isEmpty();
  }

  /** Whether a condition holds for all inputs that meet others, of which one is given. */
  public boolean proves(List<Term> given, Term claim, Assignment near) {
    return decomposer.refutes(given, Conditions.not(claim), near);
  }

  /** Returns how many regions the user allows. */
  public int limit() {
    return decomposer.maxRegions;
  }
}
