package dev.solvi.regions.internal.solve;

import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.JavaSemantics;
import dev.solvi.regions.internal.term.Op;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import dev.solvi.regions.internal.term.Variable;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Tries every value of a variable that has few, which decides even calls that Z3 cannot reason
 * about.
 */
final class ExhaustiveSearch {
  private static final int MAX_VALUES = 2_500;

  private ExhaustiveSearch() {}

  /** Returns nothing if there are more inputs than can be tried. */
  static Optional<Satisfiability> of(List<Term> conditions, Assignment start) {
    List<Variable> variables = ConstraintSolver.variablesOf(conditions);
    for (Variable variable : variables) {
      List<Term> own =
          conditions.stream()
              .filter(condition -> condition.variables().equals(List.of(variable)))
              .toList();
      Optional<Stream<Object>> values = valuesOf(variable, own);
      if (values.isPresent()) {
        Optional<Assignment> found =
            values
                .get()
                .map(value -> start.with(variable, value))
                .filter(input -> input.satisfies(own))
                .findFirst();
        if (found.isEmpty()) {
          return Optional.of(new Satisfiability.Impossible());
        }
        if (variables.size() == 1) {
          return found.map(Satisfiability.Found::new);
        }
      }
    }
    return Optional.empty();
  }

  private static Optional<Stream<Object>> valuesOf(Variable variable, List<Term> conditions) {
    if (variable.sort() == Sort.BOOL) {
      return Optional.of(Stream.of(variable.seed(), false, true));
    }
    if (variable.sort() == Sort.CHOICE) {
      return Optional.of(LocalSearchValues.common(variable));
    }
    if (!variable.sort().isIntegral()) {
      return Optional.empty();
    }
    Term term = Terms.of(variable);
    BigInteger low = term.bounds().low();
    BigInteger high = term.bounds().high();
    for (Term condition : conditions) {
      boolean ordering = condition.op() == Op.LESS || condition.op() == Op.AT_MOST;
      if (ordering && condition.argument(1).equals(term)) {
        low = low.max(condition.argument(0).bounds().low());
      }
      if (ordering && condition.argument(0).equals(term)) {
        high = high.min(condition.argument(1).bounds().high());
      }
    }
    return high.subtract(low).compareTo(BigInteger.valueOf(MAX_VALUES)) > 0
        ? Optional.empty()
        : Optional.of(
            LongStream.rangeClosed(low.longValue(), high.longValue())
                .mapToObj(value -> JavaSemantics.convert(value, variable.sort())));
  }
}
