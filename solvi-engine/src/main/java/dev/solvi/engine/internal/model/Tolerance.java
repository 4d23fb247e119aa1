package dev.solvi.engine.internal.model;

import dev.solvi.internal.json.Names;
import java.math.BigDecimal;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How far numbers may be from the expected ones: one distance for all questions, or one for each.
 */
public record Tolerance(@Nullable BigDecimal all, Map<String, BigDecimal> byQuestion) {
  public static final Tolerance NONE = new Tolerance(null, Map.of());

  public @Nullable BigDecimal of(String question) {
    return byQuestion.isEmpty() ? all : byQuestion.get(Names.match(question, byQuestion.keySet()));
  }
}
