package dev.solvi.engine.internal.diff;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.Answer;
import dev.solvi.Response;
import dev.solvi.Step;
import dev.solvi.Trace;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.internal.bind.MethodAnswers;
import dev.solvi.internal.diff.Answers;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.PlainJson;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A decision of a baseline.
 *
 * @param timed whether its time is known; if not, the response has a stand-in
 * @param stored whether solvi itself wrote it, so that its answers are complete and what they claim
 *     to be
 */
record Recorded(Response response, boolean timed, boolean stored) {
  @Nullable ZonedDateTime time() {
    return timed ? response.trace().clock() : null;
  }

  JsonNode state() {
    return PlainJson.tree(response.trace().input());
  }

  /** A store has the external facts among its steps, and a log among its inputs. */
  Query query(Set<String> externalFacts) {
    ObjectNode state = Json.object().setAll((ObjectNode) state());
    ObjectNode given = Json.object();
    Trace trace = response.trace();
    for (String fact : externalFacts) {
      String key = Names.match(fact, Json.keys(state));
      if (trace.steps().isEmpty() && key != null) {
        given.set(fact, state.remove(key));
      } else if (key != null && trace.step(fact).isPresent()) {
        state.remove(key);
      }
      trace
          .step(fact)
          .filter(step -> step.outcome() == Step.Outcome.RETURNED)
          .ifPresent(step -> given.set(fact, PlainJson.tree(step.value())));
    }
    return new Query(state, List.of(), time(), given);
  }

  /** Returns a log's decision with null for the answers that it left out. */
  Recorded withNulls(List<String> questions) {
    ObjectNode answers = Json.object();
    response.answers().forEach((question, answer) -> answers.set(question, Answers.json(answer)));
    questions.forEach(answers::putNull);
    Trace trace = response.trace();
    return new Recorded(
        Response.of(trace.system(), trace.clock(), trace.input(), PlainJson.map(answers)),
        timed,
        stored);
  }

  /**
   * Returns this decision with a log's bare result as the answer to the subject's only question.
   */
  Recorded withResultAs(Set<String> questions) {
    Answer result =
        response.answers().size() == 1 ? response.answers().get(MethodAnswers.RESULT) : null;
    if (result == null
        || questions.size() != 1
        || questions.contains(MethodAnswers.RESULT)
        || !response.trace().steps().isEmpty()) {
      return this;
    }
    Trace trace = response.trace();
    JsonNode renamed = Json.object().set(questions.iterator().next(), Answers.json(result));
    return new Recorded(
        Response.of(trace.system(), trace.clock(), trace.input(), PlainJson.map(renamed)),
        timed,
        stored);
  }
}
