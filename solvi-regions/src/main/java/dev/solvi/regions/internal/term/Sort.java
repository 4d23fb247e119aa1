package dev.solvi.regions.internal.term;

import dev.solvi.internal.bind.Types;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Map;

/** The kinds of value that a term can have. */
public enum Sort {
  BOOL,
  /** Also {@code byte}, {@code short} and {@code char}. */
  INT,
  LONG,
  FLOAT,
  DOUBLE,
  DECIMAL,
  TEXT,
  DATE,
  /** An enum's constant or a sealed type's class, by name, so that two builds can share it. */
  CHOICE,
  /** A value that can be evaluated, but that the solver cannot reason about. */
  OTHER;

  private static final Map<Class<?>, Sort> BY_CLASS =
      Map.ofEntries(
          Map.entry(Boolean.class, BOOL),
          Map.entry(Byte.class, INT),
          Map.entry(Short.class, INT),
          Map.entry(Character.class, INT),
          Map.entry(Integer.class, INT),
          Map.entry(Long.class, LONG),
          Map.entry(Float.class, FLOAT),
          Map.entry(Double.class, DOUBLE),
          Map.entry(BigDecimal.class, DECIMAL),
          Map.entry(String.class, TEXT),
          Map.entry(LocalDate.class, DATE));

  public static Sort of(Class<?> type) {
    return Enum.class.isAssignableFrom(type)
        ? CHOICE
        : BY_CLASS.getOrDefault(Types.boxed(type), OTHER);
  }

  /** Whether Java has a primitive type for it. */
  public boolean isPrimitive() {
    return this == BOOL || isIntegral() || isFloating();
  }

  public boolean isIntegral() {
    return this == INT || this == LONG;
  }

  public boolean isFloating() {
    return this == FLOAT || this == DOUBLE;
  }

  public boolean isNumber() {
    return isIntegral() || isFloating() || this == DECIMAL;
  }

  public boolean isOrdered() {
    return isNumber() || this == DATE;
  }
}
