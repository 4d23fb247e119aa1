package dev.solvi.regions.internal.solve;

import static java.util.Comparator.comparingInt;

import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.JavaSemantics;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Variable;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Replaces the values in an example that nobody would write, such as the least int, by round ones
 * near the cases'. A value that the conditions need stays.
 */
final class PlausibleValues {

  /** A plausible number has up to two digits more than this, or than the first case's. */
  private static final int USUAL_DIGITS = 4;

  private static final int DAYS_IN_A_DECADE = 3_650;
  private static final int USUAL_DECADES = 5;
  private static final int MAX_DIGITS = 18;

  /** So many round values are also tried with another variable moved to suit them. */
  private static final int REPAIRS = 6;

  private PlausibleValues() {}

  /** Takes an input that meets the conditions, and returns one that is no less plausible. */
  static Assignment tamed(List<Variable> variables, List<Term> conditions, Assignment start) {
    Assignment best = start;
    for (Variable variable : variables) {
      Assignment input = best;
      int own = excess(variable, input.get(variable));
      if (own > 0) {
        int all = excess(variables, input);
        List<Assignment> moved =
            round(variable)
                .filter(value -> excess(variable, value) < own)
                .map(value -> input.with(variable, value))
                .toList();
        Stream<Assignment> repaired =
            moved.stream()
                .limit(variables.size() > 1 ? REPAIRS : 0)
                .flatMap(other -> LocalSearch.near(conditions, other).stream());
        best =
            Stream.concat(
                    moved.stream().filter(other -> other.satisfies(conditions)).limit(1), repaired)
                .filter(other -> excess(variables, other) < all)
                .min(comparingInt(other -> excess(variables, other)))
                .orElse(input);
      }
    }
    return best;
  }

  /** Returns 1, 2 and 5 times each power of ten, the nearest to the seed's size first. */
  private static Stream<Object> round(Variable variable) {
    BigDecimal seed = JavaSemantics.written(variable.seed());
    boolean date = variable.sort() == Sort.DATE;
    List<BigDecimal> sizes =
        IntStream.range(0, MAX_DIGITS)
            .boxed()
            .sorted(comparingInt(power -> date ? power : Math.abs(power + 1 - digits(seed))))
            .flatMap(power -> Stream.of(1, 2, 5).map(first -> BigDecimal.valueOf(first, -power)))
            .toList();
    Stream<BigDecimal> positions =
        date
            ? sizes.stream().flatMap(days -> Stream.of(seed.subtract(days), seed.add(days)))
            : Stream.concat(sizes.stream(), sizes.stream().map(BigDecimal::negate));
    return Stream.concat(Stream.of(seed), positions.filter(each -> !date || digits(each) < 7))
        .flatMap(position -> Stream.ofNullable(variable.at(position)))
        .sorted(comparingInt(value -> excess(variable, value)));
  }

  private static int excess(List<Variable> variables, Assignment input) {
    return variables.stream().mapToInt(each -> excess(each, input.get(each))).sum();
  }

  /**
   * Returns by how many digits, or decades, a value is out of the ordinary; a new sign counts too.
   */
  private static int excess(Variable variable, Object value) {
    if (!variable.sort().isOrdered()
        || variable.role() == Variable.Role.CHARACTER
        || !JavaSemantics.isMeasurable(value)
        || !JavaSemantics.isMeasurable(variable.seed())) {
      return 0;
    }
    BigDecimal number = JavaSemantics.written(value);
    BigDecimal seed = JavaSemantics.written(variable.seed());
    if (variable.sort() == Sort.DATE) {
      return (int)
          Math.max(0, number.subtract(seed).abs().longValue() / DAYS_IN_A_DECADE - USUAL_DECADES);
    }
    int sign = number.signum() < 0 && seed.signum() >= 0 ? 1 : 0;
    return sign + Math.max(0, digits(number) - Math.max(USUAL_DIGITS, digits(seed)) - 2);
  }

  private static int digits(BigDecimal number) {
    return number.precision() - number.scale();
  }
}
