package dev.solvi.regions.internal.decision;

import dev.solvi.regions.internal.machine.Gap;
import dev.solvi.regions.internal.machine.Trail;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Term;
import java.util.List;
import java.util.Set;

/** One input's way through a decision. */
public record Run(
    Assignment input, List<Trail.Step> steps, Result result, Set<Gap> gaps, Set<Trail.Turn> turns) {
  public List<Term> conditions() {
    return steps.stream().map(Trail.Step::held).toList();
  }
}
