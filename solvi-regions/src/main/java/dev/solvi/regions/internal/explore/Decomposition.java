package dev.solvi.regions.internal.explore;

import dev.solvi.regions.internal.decision.SymbolicDecision;
import dev.solvi.regions.internal.decision.SymbolicRun;
import dev.solvi.regions.internal.machine.AnalysisGap;
import dev.solvi.regions.internal.term.Assignment;
import java.util.List;
import java.util.Optional;

/**
 * A decision's regions.
 *
 * @param runs one for each path, also of those outside the domain
 * @param unreachable known only if nothing is missing
 */
public record Decomposition(
    SymbolicDecision decision,
    List<Region> regions,
    List<SymbolicRun> runs,
    List<AnalysisGap> gaps,
    List<Unreachable> unreachable) {
  /**
   * A way out of a branch that no input takes; the condition is empty if no input has a say in it.
   */
  public record Unreachable(String where, String condition) {}

  public Optional<Region> regionOf(Assignment input) {
    return regions.stream().filter(region -> region.contains(input)).findFirst();
  }

  public boolean isComplete() {
    return gaps.isEmpty();
  }
}
