package dev.solvi.engine.internal.source.casefile;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.json.Names;
import java.math.BigDecimal;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How far numbers may be from the expected ones: one distance for all questions, or one for each.
 */
public record Tolerance(@Nullable BigDecimal all, Map<String, BigDecimal> byQuestion) {
  public static final Tolerance NONE = new Tolerance(null, Map.of());

  public static Tolerance parse(JsonNode value) {
    return value.isObject()
        ? new Tolerance(null, JsonMembers.each(value, Tolerance::distance))
        : new Tolerance(distance(value), Map.of());
  }

  private static BigDecimal distance(JsonNode value) {
    return JsonMembers.expect(
            value, value.isNumber() && value.decimalValue().signum() >= 0, "a number, 0 or more")
        .decimalValue();
  }

  public @Nullable BigDecimal of(String question) {
    return byQuestion.isEmpty() ? all : byQuestion.get(Names.match(question, byQuestion.keySet()));
  }
}
