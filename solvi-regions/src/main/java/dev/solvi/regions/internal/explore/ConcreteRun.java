package dev.solvi.regions.internal.explore;

import dev.solvi.engine.internal.model.Query;
import dev.solvi.regions.internal.decision.ConcreteResult;
import dev.solvi.regions.internal.decision.SymbolicDecision;
import dev.solvi.regions.internal.term.Assignment;

/** One input, the query that a case makes of it, and the result of executing the code on it. */
public record ConcreteRun(Assignment input, Query query, ConcreteResult result) {
  public static ConcreteRun of(SymbolicDecision decision, Assignment input) {
    Query query = decision.query(input);
    return new ConcreteRun(input, query, decision.ask(query));
  }

  /** Whether a test can expect this. */
  public boolean isTestable() {
    return result instanceof ConcreteResult.Answered || result instanceof ConcreteResult.Threw;
  }
}
