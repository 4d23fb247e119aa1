package dev.solvi.regions.internal.decision;

import dev.solvi.regions.internal.machine.Gap;
import dev.solvi.regions.internal.machine.Trail;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Term;
import java.util.List;
import java.util.Set;

/**
 * One input's way through a decision.
 *
 * @param effects what it leaves in fields of its input and its receiver; read only where builds are
 *     compared
 */
public record Run(
    Assignment input,
    List<Trail.Step> steps,
    Result result,
    Result effects,
    Set<Gap> gaps,
    Set<Trail.Turn> turns) {
  public List<Term> conditions() {
    return steps.stream().map(Trail.Step::held).toList();
  }
}
