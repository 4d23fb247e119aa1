package dev.solvi.regions.internal.solve;

import static java.util.Comparator.comparing;

import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.JavaSemantics;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Variable;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Two inputs one step apart, on which a condition has opposite values. */
public record BoundaryPair(Assignment before, Assignment beyond) {
  private static final int MAX_DOUBLINGS = 40;
  private static final BigDecimal TWO = BigDecimal.valueOf(2);

  /**
   * Returns where a condition flips as one variable moves up or down from an input, nearest first.
   */
  public static List<BoundaryPair> along(Variable variable, Assignment input, Term condition) {
    Object value = input.get(variable);
    Term goal = input.satisfies(condition) ? Conditions.not(condition) : condition;
    if (variable.sort() == Sort.TEXT) {
      String text = (String) value;
      return Stream.of(text + "a", text.substring(0, Math.max(0, text.length() - 1)))
          .filter(variable::admits)
          .map(other -> new BoundaryPair(input, input.with(variable, other)))
          .filter(edge -> edge.beyond().satisfies(goal))
          .toList();
    }
    if (!variable.sort().isOrdered() || !JavaSemantics.isMeasurable(value)) {
      return List.of();
    }
    BigDecimal from = JavaSemantics.written(value);
    BigDecimal step = LocalSearchValues.step(variable, from);
    return Stream.of(step, step.negate())
        .flatMap(direction -> search(variable, input, goal, from, direction).stream())
        .sorted(
            comparing(
                edge -> JavaSemantics.written(edge.beyond.get(variable)).subtract(from).abs()))
        .toList();
  }

  /** Finds the first step at which the goal holds, by exponential and then binary search. */
  private static Optional<BoundaryPair> search(
      Variable variable, Assignment input, Term goal, BigDecimal from, BigDecimal step) {
    Function<BigDecimal, Optional<Assignment>> moved =
        steps ->
            Optional.ofNullable(variable.at(from.add(step.multiply(steps))))
                .map(value -> input.with(variable, value));
    Predicate<BigDecimal> isShort =
        steps -> moved.apply(steps).filter(other -> !other.satisfies(goal)).isPresent();
    BigDecimal near = BigDecimal.ZERO;
    BigDecimal far = BigDecimal.ONE;
    for (int doublings = 0; isShort.test(far); doublings++) {
      if (doublings == MAX_DOUBLINGS) {
        return Optional.empty();
      }
      near = far;
      far = far.multiply(TWO);
    }
    while (far.subtract(near).compareTo(BigDecimal.ONE) > 0) {
      BigDecimal middle = near.add(far).divideToIntegralValue(TWO);
      boolean further = isShort.test(middle);
      near = further ? middle : near;
      far = further ? far : middle;
    }
    Assignment before = moved.apply(near).orElse(input);
    return moved.apply(far).map(beyond -> new BoundaryPair(before, beyond));
  }
}
