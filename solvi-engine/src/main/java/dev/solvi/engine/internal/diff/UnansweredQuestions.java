package dev.solvi.engine.internal.diff;

import dev.solvi.Answer;
import dev.solvi.Response;
import dev.solvi.Status;
import dev.solvi.internal.bind.MissingInput;
import dev.solvi.internal.json.Names;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;

/**
 * Notices questions that never get an answer, as when their input has another name in the data.
 * Such a question is always the same, and tests nothing. Thread-safe.
 */
final class UnansweredQuestions {
  private final Map<String, Boolean> answered = new ConcurrentHashMap<>();
  private final Map<String, Set<String>> missing = new ConcurrentHashMap<>();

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
                        && MissingInput.isNamedIn(answer.reason(), input))
            .forEach(
                input ->
                    missing
                        .computeIfAbsent(
                            answer.question(), question -> new ConcurrentSkipListSet<>())
                        .add(input));
      }
    }
  }

  List<String> warnings() {
    return missing.keySet().stream()
        .filter(question -> !answered.getOrDefault(question, false))
        .sorted()
        .map(
            question ->
                "The rule "
                    + question
                    + " answered for no decision, so a change to it goes unseen; missing inputs: "
                    + Names.list(List.copyOf(missing.getOrDefault(question, Set.of()))))
        .toList();
  }
}
