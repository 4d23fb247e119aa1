package dev.solvi.internal.diff;

import dev.solvi.Answer;
import dev.solvi.Response;
import dev.solvi.Safeguard;
import dev.solvi.Status;
import dev.solvi.Step;
import dev.solvi.internal.json.Names;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What the steps of a recorded decision and of its re-run tell beyond their answers. */
public final class StepComparison {
  private StepComparison() {}

  /** Returns the questions that were not asked, because they did not exist at the time. */
  public static List<String> newQuestions(
      Collection<String> questions, List<String> asked, Response recorded) {
    if (asked.size() == questions.size()) {
      return List.of();
    }
    Set<String> existed = recorded.trace().fingerprints().parts().keySet();
    return questions.stream()
        .filter(question -> !asked.contains(question) && !existed.contains(question))
        .toList();
  }

  /**
   * Finds what keeps a question's other answer from counting as a change: the decision could not be
   * restored as it was. The text holds none of its values.
   */
  public static Optional<String> obstacle(String question, Response recorded, Response now) {
    Answer after = now.answers().get(question);
    if (after == null || (after.status() != Status.ABSTAIN && !rejectedAType(after))) {
      return Optional.empty();
    }
    Answer before = recorded.answers().get(Names.match(question, recorded.answers().keySet()));
    boolean rejectedNow = rejectedAType(after) && (before == null || !rejectedAType(before));
    List<Step> needed = stepsBehind(after, now);
    List<Step> steps = now.trace().steps();
    for (int i = steps.size() - 1; i >= 0; i--) {
      Step step = steps.get(i);
      if (needed.contains(step)
          && isUnavailable(step)
          && recorded.trace().step(step.name()).filter(StepComparison::isUnavailable).isEmpty()) {
        return Optional.of(
            "the external fact " + step.name() + " is needed, and no value that fits was recorded");
      }
      if (rejectedNow && step.safeguards().contains(Safeguard.TYPE_REJECTED)) {
        return Optional.of("an input of " + step.name() + " does not fit its type");
      }
    }
    return Optional.empty();
  }

  /** Returns the step that gave an answer, and all that it read, directly or not. */
  public static List<Step> stepsBehind(Answer answer, Response decision) {
    var names = new HashSet<>(List.of(answer.decidingCheck().orElse(answer.question())));
    var behind = new ArrayList<Step>();
    List<Step> steps = decision.trace().steps();
    for (int i = steps.size() - 1; i >= 0; i--) {
      if (names.contains(steps.get(i).name())) {
        names.addAll(steps.get(i).reads());
        behind.add(steps.get(i));
      }
    }
    return behind;
  }

  private static boolean rejectedAType(Answer answer) {
    return answer.safeguards().contains(Safeguard.TYPE_REJECTED);
  }

  private static boolean isUnavailable(Step step) {
    return step.outcome() == Step.Outcome.UNAVAILABLE;
  }
}
