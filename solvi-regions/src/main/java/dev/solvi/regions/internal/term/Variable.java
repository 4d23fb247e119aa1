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
 * @param scale a decimal's usual one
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
    Object seed,
    Reach reach) {

  /** Creates a variable whose values are all usual. */
  public Variable(
      String id,
      String name,
      Sort sort,
      Role role,
      @Nullable BigDecimal low,
      @Nullable BigDecimal high,
      int scale,
      List<String> options,
      Object seed) {
    this(id, name, sort, role, low, high, scale, options, seed, Reach.none(scale));
  }

  /** What the variable stands for. */
  public enum Role {
    VALUE,
    CHARACTER,
    /** The clock's date, which a search changes last. */
    TODAY,
    /** Floating point for which NaN is a usual value. */
    VALUE_OR_NAN,
    /** Whether the named input is null. */
    NULLNESS,
    /** The same, where nothing says that it may be. */
    UNTESTED_NULL,
    /** Whether the named optional is empty. */
    EMPTINESS,
    /** The class of the named input. */
    VARIANT,
    /** Whether a collaborator throws what no code catches. */
    UNCAUGHT,
    /** Whether a save gives another object than it was given. */
    ANOTHER_OBJECT;

    /** Whether it is a flag that is false for all usual inputs. */
    public boolean isUnusual() {
      return this == UNTESTED_NULL || this == UNCAUGHT || this == ANOTHER_OBJECT;
    }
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
      double odd = ((Number) value).doubleValue();
      return Double.isNaN(odd)
          ? role == Role.VALUE_OR_NAN || (reach.oddFloats() && low == null && high == null)
          : reach.oddFloats() && (odd < 0 ? low : high) == null;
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
        && (sort != Sort.DECIMAL
            || (reach.leastScale() <= measure.scale() && measure.scale() <= reach.mostScale()));
  }

  /**
   * Whether a value is NaN, an infinity, -0.0, null or a failure, and nothing says that it may be.
   */
  public boolean isOdd(Object value) {
    if (!sort.isFloating()) {
      return role.isUnusual() && value.equals(true);
    }
    double number = ((Number) value).doubleValue();
    return Double.isNaN(number)
        ? role != Role.VALUE_OR_NAN
        : Double.isInfinite(number) || Double.compare(number, -0.0) == 0;
  }

  public boolean hasUnusualValues() {
    return role.isUnusual() || reach.hasUnusualValues();
  }

  /** As {@link #at}, but a decimal keeps more than its usual digits, up to so many more. */
  public @Nullable Object finelyAt(BigDecimal position, int more) {
    if (sort != Sort.DECIMAL) {
      return at(position);
    }
    int wanted = Math.max(scale, Math.min(position.stripTrailingZeros().scale(), scale + more));
    BigDecimal value = position.setScale(Math.min(wanted, reach.mostScale()), RoundingMode.HALF_UP);
    return admits(value) ? value : null;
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
