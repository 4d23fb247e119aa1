package dev.solvi.regions.internal.explore;

import dev.solvi.regions.internal.decision.Decision;
import dev.solvi.regions.internal.decision.Run;
import dev.solvi.regions.internal.machine.Gap;
import java.util.List;

/**
 * A decision's regions.
 *
 * @param runs one for each path, also of those outside the domain
 * @param unreachable known only if nothing is missing
 */
public record Decomposition(
    Decision decision,
    List<Region> regions,
    List<Run> runs,
    List<Gap> gaps,
    List<Unreachable> unreachable) {
  /**
   * A way out of a branch that no input takes; the condition is empty if no input has a say in it.
   */
  public record Unreachable(String where, String condition) {}

  public boolean isComplete() {
    return gaps.isEmpty();
  }
}
