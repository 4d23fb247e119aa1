package dev.solvi.regions.internal.term;

import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;

/**
 * A function without side effects that can be evaluated, but that the solver knows only by a law.
 *
 * @param key equal for the same function
 * @param format prints a call from its arguments
 * @param error for {@link Law#NEAR}, the largest relative one
 */
public record PureFunction(
    Object key, String format, Law law, BigDecimal error, Function<List<Object>, Object> body) {
  /** What is known of the result without running the function. */
  public enum Law {
    NONE,
    /** It is near the quotient of the two arguments. */
    NEAR,
    SQUARE_ROOT,
    /** It takes a character's code and never throws, so its results can be listed. */
    OF_A_CHARACTER,
    /** It is the scale of a decimal. */
    SCALE,
    /** It is idempotent on texts, and empty only for an empty one, as {@code toUpperCase} is. */
    NORMALIZES,
    /** It is idempotent, and returns a substring. */
    TRIMS
  }

  public static PureFunction of(Object key, String format, Function<List<Object>, Object> body) {
    return new PureFunction(key, format, Law.NONE, BigDecimal.ZERO, body);
  }

  public PureFunction obeying(Law other) {
    return new PureFunction(key, format, other, error, body);
  }

  public PureFunction near(BigDecimal relativeError) {
    return new PureFunction(key, format, Law.NEAR, relativeError, body);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof PureFunction callee && key.equals(callee.key);
  }

  @Override
  public int hashCode() {
    return key.hashCode();
  }
}
