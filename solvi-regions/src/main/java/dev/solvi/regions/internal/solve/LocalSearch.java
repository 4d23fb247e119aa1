package dev.solvi.regions.internal.solve;

import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Op;
import dev.solvi.regions.internal.term.Term;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Meets conditions by changing one value, which is what most branches take. */
final class LocalSearch {
  private LocalSearch() {}

  static Optional<Assignment> near(List<Term> conditions, Assignment start) {
    Term unmet =
        conditions.stream()
            .filter(condition -> !start.satisfies(condition))
            .findFirst()
            .orElseThrow();
    Stream<Assignment> likely =
        unmet.variables().stream()
            .flatMap(
                variable ->
                    Stream.concat(
                            TrialValues.atTheEdges(variable, conditions, start),
                            TrialValues.common(variable))
                        .map(value -> start.with(variable, value)));
    // Two values are equal, if ever, where their order turns.
    boolean tie = unmet.op() == Op.EQUAL && unmet.argument(0).sort().isOrdered();
    Term turning = tie ? Conditions.less(unmet.argument(0), unmet.argument(1)) : unmet;
    Stream<Assignment> crossing =
        unmet.variables().stream()
            .flatMap(variable -> BoundaryPair.along(variable, start, turning).stream())
            .flatMap(edge -> Stream.of(edge.beyond(), edge.before()));
    Stream<Assignment> nudged =
        unmet.variables().stream()
            .flatMap(
                variable ->
                    TrialValues.neighbours(variable, start.get(variable))
                        .map(value -> start.with(variable, value)));
    return Stream.of(likely, crossing, nudged)
        .flatMap(inputs -> inputs.filter(input -> input.satisfies(conditions)).limit(1))
        .findFirst();
  }
}
