package dev.solvi.regions.internal.decision;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.calls.GivenAnswers;
import dev.solvi.engine.internal.calls.GivenKey;
import dev.solvi.internal.calls.RecordedException;
import dev.solvi.internal.json.Json;
import dev.solvi.regions.internal.input.SymbolicInput;
import dev.solvi.regions.internal.input.SymbolicInputLocation;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Variable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One call that a run has made to a collaborator.
 *
 * @param name such as {@code bureau.score}
 * @param occasion what, besides its arguments, two calls need to share to get the same answer
 * @param written whether it is compared as a write
 * @param place of its answer in the domain
 * @param answer null if it threw, or if no case has to give one
 * @param exceptions whether it throws, by the exception's class
 */
public record SymbolicCall(
    String name,
    Object occasion,
    SymbolicResult.Items arguments,
    boolean written,
    SymbolicInputLocation place,
    @Nullable SymbolicInput answer,
    Map<String, Variable> exceptions) {

  /**
   * Returns a case's {@code given} for a run.
   *
   * @param others the calls of another version, which the same case is to answer
   */
  static ObjectNode given(List<SymbolicCall> own, List<SymbolicCall> others, Assignment input) {
    List<SymbolicCall> all = Stream.concat(own.stream(), others.stream()).toList();
    ObjectNode given = Json.object();
    for (List<SymbolicCall> calls : List.of(own, others)) {
      var turns = new LinkedHashMap<String, List<SymbolicCall>>();
      calls.forEach(
          call ->
              turns
                  .computeIfAbsent(call.keyAmong(all, input), unused -> new ArrayList<>())
                  .add(call));
      turns.forEach(
          (key, same) -> {
            if (same.stream()
                .anyMatch(call -> call.answer != null || call.thrownFor(input).isPresent())) {
              given.putIfAbsent(key, inTurn(same.stream().map(call -> call.json(input)).toList()));
            }
          });
    }
    return given;
  }

  private static JsonNode inTurn(List<JsonNode> answers) {
    return answers.stream().distinct().count() == 1
        ? answers.get(0)
        : Json.object().set(GivenAnswers.IN_TURN, Json.array().addAll(answers));
  }

  /** A write is answered in its turn, and a read by its arguments if they vary. */
  private String keyAmong(List<SymbolicCall> all, Assignment input) {
    JsonNode own = argumentsFor(input);
    boolean plain =
        written
            || all.stream()
                .allMatch(
                    other -> !other.name.equals(name) || other.argumentsFor(input).equals(own));
    return new GivenKey(name, plain ? null : own).toString();
  }

  private JsonNode argumentsFor(Assignment input) {
    return SymbolicResultMatcher.json(arguments, input, Json.array());
  }

  private Optional<String> thrownFor(Assignment input) {
    return exceptions.entrySet().stream()
        .filter(each -> (Boolean) input.get(each.getValue()))
        .map(Map.Entry::getKey)
        .findFirst();
  }

  private JsonNode json(Assignment input) {
    return thrownFor(input)
        .<JsonNode>map(type -> Json.object().put(GivenAnswers.THROWS, type))
        .orElseGet(() -> answer == null ? NullNode.instance : answer.json(input));
  }

  /** Adds what a case answers to this call, or returns false if that is outside the domain. */
  boolean read(GivenAnswers given, Assignment input, Map<Variable, Object> values) {
    JsonNode json = given.next(name, argumentsFor(input));
    JsonNode exception = json == null ? null : GivenAnswers.exceptionIn(json);
    if (exception == null) {
      return answer == null || (json != null && answer.read(json, values));
    }
    Variable thrown = exceptions.get(exception.path(RecordedException.CLASS).asText());
    if (thrown != null) {
      values.put(thrown, true);
    }
    return thrown != null;
  }
}
