package dev.solvi.engine.internal.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.solvi.internal.bind.MethodAnswers;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.json.ReservedKeys;
import dev.solvi.internal.json.ValueMatcher;
import org.jspecify.annotations.Nullable;

/**
 * One way in which an outcome is not as an example expects.
 *
 * @param question as the code spells it, if the outcome has it; empty for the outcome as a whole
 * @param expected null if the example has no answer to the question
 * @param actual null if the outcome has none
 * @param difference the first place at which two values differ, if the aspect is the value
 */
public record Mismatch(
    Aspect aspect,
    String question,
    @Nullable AnswerValue expected,
    @Nullable AnswerValue actual,
    ValueMatcher.@Nullable Difference difference) {
  /** What differs. */
  public enum Aspect {
    VALUE,
    /** The outcome lacks the question. */
    MISSING,
    /** The outcome has a question that the example lacks. */
    EXTRA,
    STATUS,
    SAFEGUARDS,
    /** A recorded answer has the same value, but another status, safeguards or confidence. */
    METADATA,
    /** A case's exception was not thrown, or another was. */
    EXCEPTION
  }

  public Mismatch(
      Aspect aspect,
      String question,
      @Nullable AnswerValue expected,
      @Nullable AnswerValue actual) {
    this(aspect, question, expected, actual, null);
  }

  /** Returns the expected value, or a missing node. */
  public JsonNode expectedValue() {
    return expected == null ? MissingNode.getInstance() : expected.value();
  }

  /** Returns the actual value, or a missing node. */
  public JsonNode actualValue() {
    return actual == null ? MissingNode.getInstance() : actual.value();
  }

  /** Whether the value is another, taking a missing one for null. */
  public boolean movesTheValue() {
    return aspect != Aspect.METADATA
        && (!ValueMatcher.EXACT.agree(expectedValue(), actualValue()) || opaqueValue() != null);
  }

  /** Returns the placeholder of what could not be seen into on either side, if there is any. */
  public @Nullable JsonNode opaqueValue() {
    JsonNode today = actualValue().findParent(ReservedKeys.OPAQUE);
    return today != null ? today : expectedValue().findParent(ReservedKeys.OPAQUE);
  }

  /**
   * Whether an exception came, went or changed, which a corpus and a baseline hold as an answer.
   */
  public boolean isAboutAnException() {
    return question.equals(MethodAnswers.THROWS);
  }
}
