package dev.solvi.regions.internal.explore;

import dev.solvi.engine.internal.model.Query;
import dev.solvi.regions.internal.decision.Actual;
import dev.solvi.regions.internal.decision.Decision;
import dev.solvi.regions.internal.term.Assignment;

/** An input, the query that a case makes of it, and what the code really does. */
public record Example(Assignment input, Query query, Actual actual) {
  public static Example of(Decision decision, Assignment input) {
    Query query = decision.query(input);
    return new Example(input, query, decision.ask(query));
  }

  /** Whether a test can expect this. */
  public boolean isTestable() {
    return actual instanceof Actual.Answered || actual instanceof Actual.Threw;
  }
}
