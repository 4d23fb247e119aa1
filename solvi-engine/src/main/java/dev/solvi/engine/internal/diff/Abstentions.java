package dev.solvi.engine.internal.diff;

import dev.solvi.Answer;
import dev.solvi.Response;
import dev.solvi.Status;
import dev.solvi.internal.json.Names;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Notices questions that never get an answer, as when their input has another name in the data.
 * Such a question is always the same, and tests nothing. Thread-safe.
 */
final class Abstentions {
  private final Map<String, Boolean> answered = new ConcurrentHashMap<>();
  private final Set<String> missing = ConcurrentHashMap.newKeySet();

  /** Takes a decision of the current code. */
  void add(Decider decider, Response decision) {
    for (Answer answer :
        decision.trace().steps().isEmpty() ? List.<Answer>of() : decision.answers().values()) {
      if (!answered.getOrDefault(answer.question(), false)) {
        answered.merge(answer.question(), answer.status() == Status.OK, Boolean::logicalOr);
        decider.sketch().inputs().keySet().stream()
            .filter(
                input ->
                    answer.status() == Status.ABSTAIN
                        && answer.reason().contains("the input " + input + " is missing"))
            .forEach(input -> missing.add(answer.question() + " " + input));
      }
    }
  }

  List<String> warnings() {
    return answered.entrySet().stream()
        .filter(question -> !question.getValue())
        .map(question -> question.getKey() + " ")
        .sorted()
        .flatMap(
            question -> {
              List<String> inputs =
                  missing.stream()
                      .filter(entry -> entry.startsWith(question))
                      .map(entry -> entry.substring(question.length()))
                      .sorted()
                      .toList();
              return inputs.isEmpty()
                  ? Stream.empty()
                  : Stream.of(
                      "The rule "
                          + question
                          + "answered for no decision, so a change to it goes unseen; missing inputs: "
                          + Names.list(inputs));
            })
        .toList();
  }
}
