package dev.solvi.internal.diff;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.Answer;
import dev.solvi.internal.bind.TypeMarks;
import dev.solvi.internal.json.PlainJson;
import dev.solvi.internal.json.TypedText;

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
}
