package dev.solvi.engine.internal.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.diff.Transition;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.TypedText;
import java.util.List;

/**
 * The words by which files spell answers that Java has no text for: "yes" and "no" for a boolean,
 * and "abstain" for no answer. Outcomes hold the values themselves.
 */
public final class AnswerWords {
  public static final String ABSTAIN = Transition.ABSTAIN;

  public static final List<String> BOOLEANS = List.of("yes", "no");

  private AnswerWords() {}

  /** Returns an answer as stores, corpora and result files have it. */
  public static JsonNode inFiles(AnswerValue answer) {
    return TypedText.answer(answer.value());
  }

  /** Whether the word "abstain" means no answer to a question, and not one of its options. */
  public static boolean abstainMeansNoAnswer(List<String> options) {
    return Names.withSameKey(ABSTAIN, options).isEmpty();
  }

  /** Returns a value with a boolean spelt as another value is, so that the two read alike. */
  public static JsonNode spelledLike(JsonNode model, JsonNode value) {
    boolean word = model.isBoolean() && value.isTextual() && BOOLEANS.contains(value.textValue());
    return word ? BooleanNode.valueOf(value.textValue().equals(BOOLEANS.get(0))) : value;
  }

  /**
   * Returns an answer as a file has it, with "yes" or "no" known for the boolean that it spells.
   */
  public static JsonNode read(JsonNode value) {
    return TypedText.answer(spelledLike(BooleanNode.TRUE, value));
  }
}
