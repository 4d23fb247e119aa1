package dev.solvi.engine.internal.casefile;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.json.Names;
import java.math.BigDecimal;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How far numbers may be from the expected ones: one distance for all questions, or one for each.
 */
public record Tolerance(@Nullable BigDecimal all, Map<String, BigDecimal> byQuestion) {
  static final Tolerance NONE = new Tolerance(null, Map.of());

  static Tolerance parse(JsonNode value) {
    return value.isObject()
        ? new Tolerance(null, Members.each(value, Tolerance::distance))
        : new Tolerance(distance(value), Map.of());
  }

  private static BigDecimal distance(JsonNode value) {
    return Members.expect(
            value, value.isNumber() && value.decimalValue().signum() >= 0, "a number, 0 or more")
        .decimalValue();
  }

  @Nullable BigDecimal of(String question) {
    return byQuestion.isEmpty() ? all : byQuestion.get(Names.match(question, byQuestion.keySet()));
  }
}
