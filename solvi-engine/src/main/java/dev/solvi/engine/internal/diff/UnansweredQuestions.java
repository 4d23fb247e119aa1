package dev.solvi.engine.internal.diff;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.Answer;
import dev.solvi.Response;
import dev.solvi.Status;
import dev.solvi.Step;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.internal.diff.StepComparison;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.Names;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Notices questions that never get an answer, as when their input has another name in the data.
 * Such a question is always the same, and tests nothing.
 *
 * @param answered the questions that a rule has answered
 * @param missing for each that has abstained, the inputs that it lacked
 */
record UnansweredQuestions(Set<String> answered, SortedMap<String, SortedSet<String>> missing) {
  /** The same, of one decision. */
  record InOneDecision(List<String> answered, Map<String, List<String>> missing) {
    private static final InOneDecision NONE = new InOneDecision(List.of(), Map.of());

    static InOneDecision of(SubjectSchema schema, Query query, Outcome outcome) {
      Response decision = outcome.response();
      if (decision == null) {
        return NONE;
      }
      var found = new InOneDecision(new ArrayList<>(decision.answers().size()), new HashMap<>());
      for (Answer answer : decision.answers().values()) {
        if (answer.status() == Status.OK) {
          found.answered.add(answer.question());
        } else if (answer.status() == Status.ABSTAIN) {
          found.missing.put(
              answer.question(),
              StepComparison.stepsBehind(answer, decision).stream()
                  .filter(step -> step.outcome() == Step.Outcome.BLOCKED)
                  .flatMap(step -> step.reads().stream())
                  .filter(read -> schema.inputs().containsKey(read) && lacks(query.state(), read))
                  .toList());
        }
      }
      return found;
    }

    private static boolean lacks(JsonNode state, String input) {
      String key = Names.match(input, Json.keys(state));
      return key == null || state.get(key).isNull();
    }
  }

  UnansweredQuestions() {
    this(new HashSet<>(), new TreeMap<>());
  }

  void add(InOneDecision found) {
    answered.addAll(found.answered());
    found.missing().forEach(this::addMissing);
  }

  /** Returns all that it has noticed, as if of one decision. */
  InOneDecision asOne() {
    var inputs = new HashMap<String, List<String>>();
    missing.forEach((question, lacking) -> inputs.put(question, List.copyOf(lacking)));
    return new InOneDecision(List.copyOf(answered), inputs);
  }

  private void addMissing(String question, Collection<String> inputs) {
    if (!inputs.isEmpty()) {
      missing.computeIfAbsent(question, unused -> new TreeSet<>()).addAll(inputs);
    }
  }

  List<String> warnings() {
    return missing.entrySet().stream()
        .filter(question -> !answered.contains(question.getKey()))
        .map(
            question ->
                "The rule "
                    + question.getKey()
                    + " answered for no decision, so a change to it goes unseen; missing inputs: "
                    + Names.list(question.getValue()))
        .toList();
  }
}
