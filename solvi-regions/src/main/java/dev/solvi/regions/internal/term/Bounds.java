package dev.solvi.regions.internal.term;

import static java.math.BigInteger.ZERO;
import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.Year;
import java.time.temporal.ChronoField;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A static approximation of a term's values, valid for every input.
 *
 * @param low of a whole number, or of a date's epoch day
 * @param wraps whether the operation itself can overflow
 * @param scale a decimal's, unless it depends on the value
 */
public record Bounds(
    BigInteger low,
    BigInteger high,
    boolean wraps,
    boolean mayBeNaN,
    boolean mayBeInfinite,
    @Nullable Integer scale) {
  public static final Bounds INT = between(Integer.MIN_VALUE, Integer.MAX_VALUE);
  public static final Bounds LONG = between(Long.MIN_VALUE, Long.MAX_VALUE);

  private static final Bounds DATE =
      between(LocalDate.MIN.toEpochDay(), LocalDate.MAX.toEpochDay());
  private static final Bounds NONE = between(0, 0);

  private static Bounds between(long low, long high) {
    return between(BigInteger.valueOf(low), BigInteger.valueOf(high));
  }

  private static Bounds between(BigInteger low, BigInteger high) {
    return new Bounds(low, high, false, false, false, null);
  }

  private static Bounds spanning(BigInteger... ends) {
    return between(Collections.min(List.of(ends)), Collections.max(List.of(ends)));
  }

  private static Bounds corners(Bounds a, Bounds b, BinaryOperator<BigInteger> op) {
    return spanning(
        op.apply(a.low, b.low),
        op.apply(a.low, b.high),
        op.apply(a.high, b.low),
        op.apply(a.high, b.high));
  }

  static Bounds of(Op op, Sort sort, Object detail, List<Term> arguments) {
    if (op == Op.NAMED) {
      return arguments.get(0).bounds();
    }
    if (sort.isFloating()) {
      return floating(op, sort, detail, arguments);
    }
    if (sort == Sort.DECIMAL) {
      return new Bounds(ZERO, ZERO, false, false, false, scale(op, detail, arguments));
    }
    if (!sort.isIntegral() && sort != Sort.DATE && sort != Sort.TEXT) {
      return NONE;
    }
    Bounds all =
        sort == Sort.LONG
            ? LONG
            : sort == Sort.DATE ? DATE : sort == Sort.INT ? INT : between(0, Integer.MAX_VALUE);
    Bounds exact = integral(op, detail, arguments, all);
    return all.low.compareTo(exact.low) <= 0 && exact.high.compareTo(all.high) <= 0
        ? exact
        : new Bounds(all.low, all.high, true, false, false, null);
  }

  /** A text's bounds are those of its length. */
  private static Bounds integral(Op op, Object detail, List<Term> arguments, Bounds all) {
    Bounds a = arguments.isEmpty() ? NONE : arguments.get(0).bounds();
    Bounds b = arguments.size() < 2 ? NONE : arguments.get(1).bounds();
    BigInteger most = a.low.abs().max(a.high.abs());
    return switch (op) {
      case CONSTANT ->
          spanning(
              detail instanceof String text
                  ? BigInteger.valueOf(text.length())
                  : JavaSemantics.written(detail).toBigInteger());
      case VARIABLE ->
          between(
              requireNonNull(((Variable) detail).low()).toBigInteger(),
              requireNonNull(((Variable) detail).high()).toBigInteger());
      case IF ->
          spanning(b.low, b.high, arguments.get(2).bounds().low, arguments.get(2).bounds().high);
      case ADD, CONCAT -> between(a.low.add(b.low), a.high.add(b.high));
      case SUBTRACT -> between(a.low.subtract(b.high), a.high.subtract(b.low));
      case MULTIPLY -> corners(a, b, BigInteger::multiply);
      case DIVIDE ->
          b.low.signum() > 0 ? corners(a, b, BigInteger::divide) : between(most.negate(), most);
      case REMAINDER -> {
        BigInteger below = b.low.abs().max(b.high.abs()).subtract(BigInteger.ONE).max(ZERO);
        yield between(a.low.signum() < 0 ? below.negate() : ZERO, below);
      }
      case NEGATE -> between(a.high.negate(), a.low.negate());
      case BIT_AND -> b.low.signum() >= 0 ? between(ZERO, b.high) : all;
      case CONVERT ->
          arguments.get(0).sort().isIntegral() || arguments.get(0).sort() == Sort.DATE
              ? between(a.low, a.high)
              : all;
      case LENGTH, SUBSTRING -> between(op == Op.LENGTH ? a.low : ZERO, a.high);
      case INDEX_OF -> between(BigInteger.ONE.negate(), a.high);
      case CHAR_AT -> between(0, Character.MAX_VALUE);
      case FIELD ->
          detail == ChronoField.YEAR
              ? between(
                  LocalDate.ofEpochDay(a.low.longValue()).getYear(),
                  LocalDate.ofEpochDay(a.high.longValue()).getYear())
              : between(1, ((ChronoField) detail).range().getMaximum());
      case DATE_OF ->
          most.longValue() > Year.MAX_VALUE
              ? all
              : between(
                  LocalDate.of(a.low.intValue(), 1, 1).toEpochDay(),
                  LocalDate.of(a.high.intValue(), 12, 31).toEpochDay());
      default -> all;
    };
  }

  private static Bounds floating(Op op, Sort sort, Object detail, List<Term> arguments) {
    boolean nan = arguments.stream().anyMatch(argument -> argument.bounds().mayBeNaN);
    long infinite = arguments.stream().filter(argument -> argument.bounds().mayBeInfinite).count();
    boolean byAConstant =
        arguments.stream()
            .filter(each -> each.isConstant() && each.sort().isFloating())
            .anyMatch(
                each ->
                    !each.bounds().mayBeInfinite && ((Number) each.detail()).doubleValue() != 0);
    return switch (op) {
      case CONSTANT ->
          special(
              Double.isNaN(((Number) detail).doubleValue()),
              Double.isInfinite(((Number) detail).doubleValue()));
      case VARIABLE -> {
        var variable = (Variable) detail;
        yield special(
            variable.admits(Double.NaN),
            variable.admits(Double.POSITIVE_INFINITY) || variable.admits(Double.NEGATIVE_INFINITY));
      }
      case IF, NEGATE, RINT -> special(nan, infinite > 0);
      case CONVERT ->
          special(
              nan,
              infinite > 0
                  || arguments.get(0).sort() == Sort.DECIMAL
                  || (sort == Sort.FLOAT && arguments.get(0).sort() == Sort.DOUBLE));
      case ADD, SUBTRACT -> special(nan || infinite == 2, true);
      case MULTIPLY -> special(nan || (infinite > 0 && !byAConstant), true);
      case DIVIDE -> special(nan || !byAConstant, true);
      default -> special(true, true);
    };
  }

  private static Bounds special(boolean nan, boolean infinite) {
    return new Bounds(ZERO, ZERO, false, nan, infinite, null);
  }

  private static @Nullable Integer scale(Op op, Object detail, List<Term> arguments) {
    Integer first = arguments.isEmpty() ? null : arguments.get(op == Op.IF ? 1 : 0).bounds().scale;
    Integer last = arguments.isEmpty() ? null : arguments.get(arguments.size() - 1).bounds().scale;
    return switch (op) {
      case CONSTANT -> ((BigDecimal) detail).scale();
      case VARIABLE -> {
        Reach reach = ((Variable) detail).reach();
        yield reach.leastScale() == reach.mostScale() ? Integer.valueOf(reach.mostScale()) : null;
      }
      case ROUND -> ((Rounding) detail).scale();
      case CONVERT -> arguments.get(0).sort().isIntegral() ? Integer.valueOf(0) : null;
      case NEGATE, IF -> Objects.equals(first, last) ? first : null;
      case ADD, SUBTRACT ->
          first == null || last == null ? null : Integer.valueOf(Math.max(first, last));
      case MULTIPLY -> first == null || last == null ? null : Integer.valueOf(first + last);
      default -> null;
    };
  }
}
