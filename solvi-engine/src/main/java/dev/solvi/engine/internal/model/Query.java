package dev.solvi.engine.internal.model;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.Response;
import dev.solvi.Step;
import dev.solvi.Trace;
import dev.solvi.internal.diff.CallNotes;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.PlainJson;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that goes into one decision.
 *
 * @param questions those to ask; all if empty
 * @param given an object with the values of external facts, or the answers of a method's
 *     collaborators
 * @param recorded the decision of a baseline that is being made again, whose trace has what it read
 */
public record Query(
    JsonNode state,
    List<String> questions,
    @Nullable ZonedDateTime clock,
    JsonNode given,
    @Nullable Response recorded,
    Origin origin) {
  /** Who wrote a decision down. Only solvi's own spelling of a value is known to be exact. */
  public enum Origin {
    SOLVI,
    /** A log or a table. */
    EXPORT,
    /** The Python solvi, which keeps each answer that was asked for, and its status. */
    PYTHON
  }

  private static final JsonNode NOTHING_GIVEN = Json.object();

  /** The note in which a decision of a build or a log has what its collaborators were given. */
  private static final String GIVEN = "solvi.given";

  public Query(
      JsonNode state, List<String> questions, @Nullable ZonedDateTime clock, JsonNode given) {
    this(state, questions, clock, given, null, Origin.SOLVI);
  }

  /** Returns the query for all questions, with no external fact. */
  public static Query of(JsonNode state, @Nullable ZonedDateTime clock) {
    return new Query(state, List.of(), clock, NOTHING_GIVEN);
  }

  /** Returns the query that makes a decision again. One that is not timed has a stand-in time. */
  public static Query repeating(Response decision, boolean timed) {
    Trace trace = decision.trace();
    return new Query(
        PlainJson.tree(trace.input()),
        List.of(),
        timed ? trace.clock() : null,
        decision.notes().containsKey(GIVEN)
            ? PlainJson.tree(decision.notes().get(GIVEN))
            : NOTHING_GIVEN,
        decision,
        Origin.SOLVI);
  }

  /**
   * Returns a decision with this query's {@code given}, which {@link #repeating} gives it again.
   */
  public Response notedIn(Response decision) {
    return given.isEmpty() ? decision : decision.noted(GIVEN, given);
  }

  /** Whether its state is the fields of the objects that an application passed. */
  public boolean isLive() {
    return recorded != null && CallNotes.isLive(recorded);
  }

  /** Returns the name of the system whose decision this repeats. */
  public String recordedSystem() {
    return requireNonNull(recorded).trace().system();
  }

  /** Returns another decision, which repeats no recorded one. */
  public Query withState(JsonNode other) {
    return new Query(other, questions, clock, given);
  }

  /** Returns the same decision, with its state as some build's code takes it. */
  public Query carriedOver(JsonNode other) {
    return new Query(other, questions, clock, given, recorded, origin);
  }

  /** Returns the same decision at another time. */
  public Query at(ZonedDateTime time) {
    return new Query(state, questions, time, given, recorded, origin);
  }

  /** Returns the same decision, with other answers for what it gets from outside. */
  public Query giving(JsonNode other) {
    return new Query(state, questions, clock, other, recorded, origin);
  }

  public Query asking(List<String> others) {
    return new Query(state, others, clock, given, recorded, origin);
  }

  public Query from(Origin writer) {
    return new Query(state, questions, clock, given, recorded, writer);
  }

  /**
   * Returns this query as a case would have it, with the values of external facts in {@code given}.
   * A store has those among its steps, and a log among its inputs.
   */
  public Query asACase(Set<String> externalFacts) {
    if (recorded == null) {
      return this;
    }
    ObjectNode inputs = Json.object().setAll((ObjectNode) state);
    ObjectNode facts = Json.object();
    Trace trace = recorded.trace();
    for (String fact : externalFacts) {
      String key = Names.match(fact, Json.keys(inputs));
      if (trace.steps().isEmpty() && key != null) {
        facts.set(fact, inputs.remove(key));
      } else if (key != null && trace.step(fact).isPresent()) {
        inputs.remove(key);
      }
      trace
          .step(fact)
          .filter(step -> step.outcome() == Step.Outcome.RETURNED)
          .ifPresent(step -> facts.set(fact, PlainJson.tree(step.value())));
    }
    return new Query(inputs, List.of(), clock, facts);
  }
}
