package dev.solvi.engine.internal.diff;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.Answer;
import dev.solvi.Step;
import dev.solvi.Trace;
import dev.solvi.diff.Change;
import dev.solvi.engine.internal.subject.Query;
import dev.solvi.internal.diff.Answers;
import dev.solvi.internal.json.Agreement;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.Plain;
import java.util.List;
import java.util.Optional;

/** One decision, re-run, with all its data. Unlike a {@link Finding}, it is not fit to be shown. */
record Replayed(Decider decider, Recorded recorded, Decider.Attempt attempt) {
  /** Whether the answer itself is another, and not just its status or its confidence. */
  static boolean movesAnAnswer(Change change) {
    return !Agreement.EXACT.agree(valueOf(change.before()), valueOf(change.after()));
  }

  private static JsonNode valueOf(Optional<Answer> answer) {
    return answer.map(Answers::json).orElse(NullNode.instance);
  }

  /** Returns the changes that move an answer. */
  List<Change> moved() {
    return attempt.changes().stream().filter(Replayed::movesAnAnswer).toList();
  }

  /** A store has the external facts among its steps, and a log among its inputs. */
  Query query() {
    ObjectNode state = Json.object().setAll((ObjectNode) recorded.state());
    ObjectNode given = Json.object();
    Trace trace = recorded.response().trace();
    for (String fact : decider.sketch().externalFacts().keySet()) {
      String key = Names.match(fact, Json.keys(state));
      if (trace.steps().isEmpty() && key != null) {
        given.set(fact, state.remove(key));
      } else if (key != null && trace.step(fact).isPresent()) {
        state.remove(key);
      }
      trace
          .step(fact)
          .filter(step -> step.outcome() == Step.Outcome.RETURNED)
          .ifPresent(step -> given.set(fact, Plain.tree(step.value())));
    }
    return new Query(state, List.of(), recorded.time(), given);
  }
}
