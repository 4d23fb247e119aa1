package dev.solvi.regions.internal.explore;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.internal.bind.WriteCondition;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.ReservedKeys;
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
    return !result.details().has(WriteCondition.ORDER)
        && ((result instanceof ConcreteResult.Answered answered && showsSomething(answered.value()))
            || result instanceof ConcreteResult.Threw);
  }

  private static boolean showsSomething(JsonNode answer) {
    return answer.findParent(ReservedKeys.OPAQUE) == null
        || Json.keys(answer).stream()
            .anyMatch(key -> answer.get(key).findParent(ReservedKeys.OPAQUE) == null);
  }
}
