package dev.solvi.regions.internal.solve;

import static java.util.Objects.requireNonNull;

import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.JavaSemantics;
import dev.solvi.regions.internal.term.Op;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Variable;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The values that local search tries for a variable, the most readable first. All are in its
 * domain.
 */
final class LocalSearchValues {
  private static final List<Integer> ROUND =
      List.of(
          1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 2, 5, 50, 500, 5_000, 0, -1, -10, -100);
  private static final int MAX_DIGITS = 17;
  private static final int MAX_LENGTH = 1_000_000;

  private LocalSearchValues() {}

  /** Returns the smallest difference that a person would write beside a value. */
  static BigDecimal step(Variable variable, BigDecimal beside) {
    return BigDecimal.ONE.movePointLeft(
        variable.sort().isFloating()
            ? Math.max(2, beside.stripTrailingZeros().scale())
            : variable.scale());
  }

  /**
   * Returns what the conditions compare the variable with, and the values next to that; the last
   * condition first.
   */
  static Stream<Object> nearConstants(Variable variable, List<Term> conditions, Assignment input) {
    var values = new ArrayList<Object>();
    var parts = new ArrayList<>(Term.parts(conditions));
    Collections.reverse(parts);
    for (Term part : parts) {
      boolean compares =
          part.arguments().size() == 2 && (part.sort() == Sort.BOOL || part.op() == Op.INDEX_OF);
      for (int side = 0; compares && side < 2; side++) {
        Term own = part.argument(side).definition();
        Term other = part.argument(1 - side);
        if (own.variables().equals(List.of(variable))
            && (other.isConstant() || (other.op() == Op.VARIABLE && !other.equals(own)))) {
          values.addAll(beside(variable, own, input.valueOf(other), input.get(variable)));
        }
      }
    }
    return values.stream().filter(variable::admits).distinct();
  }

  private static List<Object> beside(Variable variable, Term own, Object other, Object current) {
    if (variable.sort() == Sort.TEXT && other instanceof String text) {
      return List.of(text, text + "a", "a" + text, current + text, text + current);
    }
    if (variable.sort() == Sort.TEXT && own.op() == Op.LENGTH && other instanceof Integer length) {
      int most = Math.min(MAX_LENGTH, requireNonNull(variable.high()).intValue());
      return IntStream.of(length, length + 1, length - 1)
          .filter(n -> n >= 0 && n <= most)
          .<Object>mapToObj(n -> (current + "a".repeat(n)).substring(0, n))
          .toList();
    }
    Term bare = own.op() == Op.CONVERT ? own.argument(0) : own;
    if (bare.op() != Op.VARIABLE
        || !variable.sort().isOrdered()
        || !JavaSemantics.isMeasurable(other)) {
      return List.of();
    }
    BigDecimal edge = JavaSemantics.written(other);
    BigDecimal step = step(variable, edge);
    return at(variable, Stream.of(edge, edge.add(step), edge.subtract(step))).toList();
  }

  static Stream<Object> common(Variable variable) {
    Stream<?> others =
        switch (variable.sort()) {
          case BOOL -> Stream.of(false, true);
          case CHOICE -> variable.options().stream();
          case TEXT -> Stream.of("a", "other", "", " ", "A", "1");
          case DATE, OTHER -> Stream.empty();
          default ->
              Stream.concat(
                  at(variable, ROUND.stream().map(BigDecimal::valueOf)),
                  variable.sort().isFloating()
                      ? Stream.of(JavaSemantics.convert(Double.NaN, variable.sort()))
                      : Stream.empty());
        };
    return Stream.<Object>concat(Stream.of(variable.seed()), others)
        .filter(value -> variable.admits(value) && !variable.isOdd(value));
  }

  /** Returns a number rounded to 1, 2, 3 and more digits, or a text in printable ASCII. */
  static Stream<Object> shortened(Variable variable, Object value) {
    if (value instanceof String text && variable.sort() == Sort.TEXT) {
      return Stream.of("a", "0", " ").map(plain -> text.replaceAll("[^ -~]", plain));
    }
    if (!variable.sort().isNumber() || !JavaSemantics.isMeasurable(value)) {
      return Stream.empty();
    }
    BigDecimal number = JavaSemantics.written(value);
    var roundings = new ArrayList<BigDecimal>();
    for (int digits = 1; digits <= MAX_DIGITS; digits++) {
      roundings.add(number.round(new MathContext(digits, RoundingMode.DOWN)));
      roundings.add(number.round(new MathContext(digits, RoundingMode.UP)));
    }
    return at(variable, roundings.stream());
  }

  /**
   * Returns roundings of a value and its adjacent floats, since a solution in reals may be just
   * off.
   */
  static Stream<Object> neighbours(Variable variable, Object value) {
    Stream<Object> next =
        value instanceof Double wide
            ? Stream.of(Math.nextUp(wide), Math.nextDown(wide))
            : value instanceof Float narrow
                ? Stream.of(Math.nextUp(narrow), Math.nextDown(narrow))
                : Stream.empty();
    return Stream.concat(
            shortened(variable, value),
            next.filter(other -> ((Number) other).doubleValue() != 0 && !variable.isOdd(other)))
        .filter(variable::admits);
  }

  private static Stream<Object> at(Variable variable, Stream<BigDecimal> positions) {
    return positions
        .flatMap(position -> Stream.ofNullable(variable.at(position)))
        .filter(value -> !variable.isOdd(value));
  }
}
