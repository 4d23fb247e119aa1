package dev.solvi.regions.internal.explore;

import dev.solvi.regions.internal.decision.SymbolicResult;
import dev.solvi.regions.internal.decision.SymbolicResultMatcher;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Constraint;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.TermNames;
import java.util.List;
import java.util.stream.Stream;

/**
 * The inputs that take one path.
 *
 * @param label its position in the execution tree, such as {@code 2.1.2}
 * @param conditions the path condition, in the order of the code
 * @param constraints the path condition as it is printed
 */
public record Region(
    String label,
    List<Term> conditions,
    List<Constraint> constraints,
    SymbolicResult result,
    ConcreteRun example,
    TermNames.Named<Row> row) {

  /** The constraints and the result as a table shows them. */
  public record Row(List<Constraint> where, String result) {}

  public boolean contains(Assignment input) {
    return input.satisfies(conditions);
  }

  /** Returns the conditions and the result's scalars. */
  public List<Term> terms() {
    return Stream.concat(conditions.stream(), SymbolicResultMatcher.terms(result)).toList();
  }
}
