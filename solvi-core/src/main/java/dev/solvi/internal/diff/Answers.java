package dev.solvi.internal.diff;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.Answer;
import dev.solvi.Status;
import dev.solvi.internal.bind.TypeMarks;
import dev.solvi.internal.json.PlainJson;
import dev.solvi.internal.json.TypedText;
import dev.solvi.internal.json.ValueMatcher;

/** Gets an answer's JSON back from the public API, with the marks that comparison needs. */
public final class Answers {
  private Answers() {}

  public static JsonNode json(Answer answer) {
    JsonNode value = PlainJson.tree(answer.value());
    Object source = value.isTextual() ? answer.as(Object.class).orElse(null) : null;
    return source instanceof Boolean
        ? TypedText.answer(PlainJson.tree(source))
        : TypeMarks.mark(value, source);
  }

  /** Whether the values agree. A log may spell an abstention as a case does. */
  public static boolean agree(Answer before, Answer after) {
    return isTheSameText(before, after)
        || ValueMatcher.EXACT.agree(json(before), json(after))
        || (after.status() == Status.ABSTAIN
            && before.status() == Status.OK
            && "abstain".equals(before.value()));
  }

  private static boolean isTheSameText(Answer before, Answer after) {
    return before.value() instanceof String text && text.equals(after.value());
  }
}
