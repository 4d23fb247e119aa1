package dev.solvi.regions.internal.term;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One free value of the input.
 *
 * @param id unique in a decision
 * @param name as the user's code would spell it
 * @param low for a text its least length, for a date its first epoch day; null for no limit
 * @param scale a decimal's
 * @param seed the value that it has until a condition asks for another
 */
public record Variable(
    String id,
    String name,
    Sort sort,
    Role role,
    @Nullable BigDecimal low,
    @Nullable BigDecimal high,
    int scale,
    List<String> options,
    Object seed) {
  /** What the variable stands for. */
  public enum Role {
    VALUE,
    CHARACTER,
    /** The clock's date, which a search changes last. */
    TODAY,
    /** Floating point that may be NaN. */
    VALUE_OR_NAN,
    /** Whether the named input is null. */
    NULLNESS,
    /** Whether the named optional is empty. */
    EMPTINESS,
    /** The class of the named input. */
    VARIANT
  }

  public static Variable flag(String id, String name, Role role, boolean seed) {
    return new Variable(id, name, Sort.BOOL, role, null, null, 0, List.of(), seed);
  }

  public static Variable choice(
      String id, String name, Role role, List<String> options, String seed) {
    return new Variable(id, name, Sort.CHOICE, role, null, null, 0, options, seed);
  }

  /** Returns an int or a text, whose limits are those of its length. */
  public static Variable bounded(String id, String name, long low, long high, Object seed) {
    Sort sort = Sort.of(seed.getClass());
    BigDecimal least = BigDecimal.valueOf(low);
    BigDecimal most = BigDecimal.valueOf(high);
    return new Variable(id, name, sort, Role.VALUE, least, most, 0, List.of(), seed);
  }

  /** Whether a value of the right sort is in the domain. */
  public boolean admits(Object value) {
    if (sort == Sort.CHOICE) {
      return options.contains(value.toString());
    }
    if (sort.isFloating() && !Double.isFinite(((Number) value).doubleValue())) {
      return role == Role.VALUE_OR_NAN && Double.isNaN(((Number) value).doubleValue());
    }
    if (sort != Sort.TEXT && !sort.isOrdered()) {
      return true;
    }
    BigDecimal measure =
        value instanceof String text
            ? BigDecimal.valueOf(text.length())
            : JavaSemantics.written(value);
    return (low == null || low.compareTo(measure) <= 0)
        && (high == null || high.compareTo(measure) >= 0)
        && (sort != Sort.DECIMAL || measure.scale() == scale);
  }

  /** Returns the value nearest to a number or an epoch day, or null if the domain has none near. */
  public @Nullable Object at(BigDecimal position) {
    BigDecimal rounded =
        sort.isFloating() ? position : position.setScale(scale, RoundingMode.HALF_UP);
    if ((low != null && low.compareTo(rounded) > 0)
        || (high != null && high.compareTo(rounded) < 0)) {
      return null;
    }
    Object value = JavaSemantics.convert(rounded, sort);
    return admits(value) ? value : null;
  }

  @Override
  public boolean equals(Object other) {
    return this == other;
  }

  @Override
  public int hashCode() {
    return id.hashCode();
  }
}
