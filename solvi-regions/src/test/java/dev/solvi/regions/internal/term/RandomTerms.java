package dev.solvi.regions.internal.term;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;

/** Generates terms and inputs over a few variables, and pairs each term with the same Java. */
public final class RandomTerms {
  public static final Variable SMALL = Variable.bounded("i", "i", -9, 9, 1);
  public static final Variable ANY =
      Variable.bounded("n", "n", Integer.MIN_VALUE, Integer.MAX_VALUE, 1);
  public static final Variable TEXT = Variable.bounded("s", "s", 0, 20, "a");
  public static final Variable REAL =
      new Variable(
          "x", "x", Sort.DOUBLE, Variable.Role.VALUE_OR_NAN, null, null, 0, List.of(), 1.0);
  public static final Variable MONEY =
      new Variable(
          "m",
          "m",
          Sort.DECIMAL,
          Variable.Role.VALUE,
          null,
          null,
          2,
          List.of(),
          new BigDecimal("1.00"));
  public static final Variable DATE =
      new Variable(
          "d",
          "d",
          Sort.DATE,
          Variable.Role.VALUE,
          BigDecimal.valueOf(-25_000),
          BigDecimal.valueOf(47_000),
          0,
          List.of(),
          LocalDate.EPOCH);

  /** A term, and what Java computes for it without any term. */
  public record Expression<T>(Term term, Function<Assignment, T> java) {
    @Override
    public String toString() {
      return term.toString();
    }
  }

  private RandomTerms() {}

  public static Arbitrary<Assignment> inputs() {
    Arbitrary<Double> reals =
        Arbitraries.oneOf(
            Arbitraries.doubles().between(-1e3, 1e3),
            Arbitraries.of(0.0, 0.1, 200.0, 1e308, -1e308, Double.MIN_VALUE, Double.NaN));
    return Combinators.combine(Arbitraries.integers().between(-9, 9), Arbitraries.integers(), reals)
        .as((i, n, x) -> Assignment.seeds().with(Map.of(SMALL, i, ANY, n, REAL, x)));
  }

  public static Arbitrary<Expression<Integer>> ints(int depth) {
    Arbitrary<Expression<Integer>> leaves =
        Arbitraries.of(
            variable(SMALL),
            variable(SMALL),
            variable(ANY),
            constant(0),
            constant(1),
            constant(-1),
            constant(12),
            constant(Integer.MIN_VALUE),
            constant(Integer.MAX_VALUE));
    if (depth == 0) {
      return leaves;
    }
    Arbitrary<Expression<Integer>> parts = ints(depth - 1);
    return Arbitraries.oneOf(
        leaves,
        binary(parts, Op.ADD, (a, b) -> a + b),
        binary(parts, Op.SUBTRACT, (a, b) -> a - b),
        binary(parts, Op.MULTIPLY, (a, b) -> a * b),
        binary(parts, Op.BIT_AND, (a, b) -> a & b),
        binary(parts, Op.BIT_OR, (a, b) -> a | b),
        binary(parts, Op.BIT_XOR, (a, b) -> a ^ b),
        divided(parts, (a, b) -> Terms.arithmetic(Op.DIVIDE, a, b), (a, b) -> a / b),
        divided(parts, (a, b) -> Terms.arithmetic(Op.REMAINDER, a, b), (a, b) -> a % b),
        divided(parts, Terms::floorDivide, Math::floorDiv),
        divided(parts, Terms::floorModulo, Math::floorMod),
        parts.map(a -> new Expression<>(Terms.abs(a.term), a.java.andThen(Math::abs))));
  }

  public static Arbitrary<Expression<Double>> doubles(int depth) {
    Arbitrary<Expression<Double>> leaves =
        Arbitraries.of(
            variable(REAL),
            variable(REAL),
            constant(0.0),
            constant(0.035),
            constant(-3.0),
            constant(Double.POSITIVE_INFINITY),
            new Expression<>(
                Terms.convert(Terms.of(SMALL), Sort.DOUBLE),
                input -> (double) (Integer) input.get(SMALL)));
    if (depth == 0) {
      return leaves;
    }
    Arbitrary<Expression<Double>> parts = doubles(depth - 1);
    return Arbitraries.oneOf(
        leaves,
        binary(parts, Op.ADD, (a, b) -> a + b),
        binary(parts, Op.SUBTRACT, (a, b) -> a - b),
        binary(parts, Op.MULTIPLY, (a, b) -> a * b),
        binary(parts, Op.DIVIDE, (a, b) -> a / b));
  }

  /** Returns comparisons of numbers, whose Java is that of doubles since those hold every int. */
  public static <T extends Number> Arbitrary<Expression<Boolean>> comparisons(
      Arbitrary<Expression<T>> sides) {
    return Arbitraries.oneOf(
        combined(sides, sides, Conditions::less, (a, b) -> a.doubleValue() < b.doubleValue()),
        combined(sides, sides, Conditions::atMost, (a, b) -> a.doubleValue() <= b.doubleValue()),
        combined(sides, sides, Conditions::equal, (a, b) -> a.doubleValue() == b.doubleValue()));
  }

  private static <T> Expression<T> constant(T value) {
    return new Expression<>(Terms.of(value), input -> value);
  }

  @SuppressWarnings("unchecked")
  private static <T> Expression<T> variable(Variable variable) {
    return new Expression<>(Terms.of(variable), input -> (T) input.get(variable));
  }

  private static <T> Arbitrary<Expression<T>> binary(
      Arbitrary<Expression<T>> parts, Op op, BinaryOperator<T> java) {
    return combined(parts, parts, (a, b) -> Terms.arithmetic(op, a, b), java);
  }

  private static Arbitrary<Expression<Integer>> divided(
      Arbitrary<Expression<Integer>> dividends,
      BinaryOperator<Term> term,
      BinaryOperator<Integer> java) {
    return combined(dividends, Arbitraries.of(-7, -1, 1, 3).map(RandomTerms::constant), term, java);
  }

  private static <T, R> Arbitrary<Expression<R>> combined(
      Arbitrary<Expression<T>> left,
      Arbitrary<Expression<T>> right,
      BinaryOperator<Term> term,
      BiFunction<T, T, R> java) {
    return Combinators.combine(left, right)
        .as(
            (a, b) ->
                new Expression<R>(
                    term.apply(a.term, b.term),
                    input -> java.apply(a.java.apply(input), b.java.apply(input))))
        .withoutEdgeCases();
  }
}
