package dev.solvi.internal.diff;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.Answer;
import dev.solvi.Status;
import dev.solvi.internal.bind.Kinds;
import dev.solvi.internal.json.Agreement;
import dev.solvi.internal.json.Plain;
import dev.solvi.internal.json.TypedText;

/** Gets an answer's JSON back from the public API, with the marks that comparison needs. */
public final class Answers {
  private Answers() {}

  public static JsonNode json(Answer answer) {
    JsonNode value = Plain.tree(answer.value());
    Object source = value.isTextual() ? answer.as(Object.class).orElse(null) : null;
    return source instanceof Boolean
        ? TypedText.answer(Plain.tree(source))
        : Kinds.mark(value, source);
  }

  /** Whether the values agree. A log may spell an abstention as a case does. */
  public static boolean agree(Answer before, Answer after) {
    return isTheSameText(before, after)
        || Agreement.EXACT.agree(json(before), json(after))
        || (after.status() == Status.ABSTAIN
            && before.status() == Status.OK
            && "abstain".equals(before.value()));
  }

  private static boolean isTheSameText(Answer before, Answer after) {
    return before.value() instanceof String text && text.equals(after.value());
  }
}
