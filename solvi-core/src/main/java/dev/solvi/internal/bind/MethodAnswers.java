package dev.solvi.internal.bind;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.internal.json.Json;
import org.jspecify.annotations.Nullable;

/** Turns what an existing method did into answers, the same way in production and in a build. */
public final class MethodAnswers {
  /** The question whose answer is the class of what a method threw. */
  public static final String THROWS = "(throws)";

  /** The question of a plain result whose method's name is not known. */
  public static final String RESULT = "result";

  private MethodAnswers() {}

  /**
   * Returns each property of a record, bean or map as an answer, and any other result, or one
   * without properties, as the answer to the named question.
   */
  public static ObjectNode answers(String question, @Nullable Object result, JsonNode json) {
    ObjectNode answers = Json.object();
    if (result != null && json instanceof ObjectNode properties) {
      answers.setAll(properties);
      BeanProperties.nullProperties(result, json).forEach(answers::putNull);
    }
    return answers.isEmpty() ? answers.set(question, json) : answers;
  }

  public static ObjectNode thrown(Throwable exception) {
    return Json.object().put(THROWS, exception.getClass().getName());
  }
}
