package dev.solvi.diff;

import dev.solvi.Answer;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.diff.Transition;
import java.util.List;
import java.util.Optional;

/**
 * One question on which two responses differ.
 *
 * @param before the earlier answer; empty if the question was not asked then
 * @param after the later answer, likewise
 */
public record Change(String question, Optional<Answer> before, Optional<Answer> after) {
  /** Names the change without any value that is not among the options. */
  Transition transition(List<String> options) {
    return Transition.of(
        before.map(AnswerValue::of).orElse(null),
        after.map(AnswerValue::of).orElse(null),
        value -> Transition.asOption(value, options));
  }

  @Override
  public String toString() {
    String earlier = before.map(Answer::toString).orElse(Transition.NOT_ASKED);
    return earlier + " -> " + after.map(Answer::toString).orElse(Transition.NOT_ASKED);
  }
}
