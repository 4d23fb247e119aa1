package dev.solvi.regions.internal.solve;

import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Op;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Variable;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Tries to satisfy conditions by changing one variable, which is enough for most branches. */
final class LocalSearch {
  private LocalSearch() {}

  /** Returns the start itself if it meets the conditions. */
  static Optional<Assignment> near(List<Term> conditions, Assignment start) {
    Term unmet =
        conditions.stream().filter(each -> !start.satisfies(each)).findFirst().orElse(null);
    if (unmet == null) {
      return Optional.of(start);
    }
    Function<Variable, Stream<Object>> usual =
        variable ->
            Stream.concat(
                LocalSearchValues.nearConstants(variable, conditions, start),
                LocalSearchValues.common(variable));
    // An equality can hold only where the order of its sides flips.
    boolean equality = unmet.op() == Op.EQUAL && unmet.argument(0).sort().isOrdered();
    Term turning = equality ? Conditions.less(unmet.argument(0), unmet.argument(1)) : unmet;
    Stream<Assignment> crossing =
        unmet.variables().stream()
            .flatMap(variable -> BoundaryPair.along(variable, start, turning).stream())
            .flatMap(edge -> Stream.of(edge.beyond(), edge.before()));
    Stream<Assignment> nudged =
        varied(
            unmet, start, variable -> LocalSearchValues.neighbours(variable, start.get(variable)));
    return Stream.of(varied(unmet, start, usual), crossing, nudged)
        .flatMap(inputs -> inputs.filter(input -> input.satisfies(conditions)).limit(1))
        .findFirst();
  }

  private static Stream<Assignment> varied(
      Term condition, Assignment start, Function<Variable, Stream<Object>> values) {
    return condition.variables().stream()
        .flatMap(variable -> values.apply(variable).map(value -> start.with(variable, value)));
  }
}
