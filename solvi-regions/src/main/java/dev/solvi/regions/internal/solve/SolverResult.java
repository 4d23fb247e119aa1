package dev.solvi.regions.internal.solve;

import dev.solvi.regions.internal.term.Assignment;

/** Whether some input meets the conditions. */
public sealed interface SolverResult {
  /** This one does, as Java computes it. */
  record Found(Assignment input) implements SolverResult {}

  /** None in the domain does. */
  record Impossible() implements SolverResult {}

  /** Neither could be shown. */
  record Unknown(String why) implements SolverResult {}
}
