package dev.solvi.regions.internal.solve;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Op;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Variable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Moves an input to the boundary of its conditions, and to values that a person would write. */
public final class InputSimplifier {
  private static final int MAX_SHORTENED = 60;
  private final Map<List<Term>, Map<Variable, Object>> simplified = new HashMap<>();

  /**
   * Takes an input that meets the conditions, and returns another. What they do not mention gets
   * its seed.
   */
  public Assignment simplify(List<Term> conditions, Assignment input) {
    var values = new HashMap<Variable, Object>();
    for (List<Term> group : ConstraintSolver.independent(conditions)) {
      values.putAll(simplified.computeIfAbsent(group, unused -> best(group, input)));
    }
    return Assignment.seeds().with(values);
  }

  private static Map<Variable, Object> best(List<Term> conditions, Assignment start) {
    List<Variable> variables = ConstraintSolver.variablesOf(conditions);
    Assignment input = LocalSearch.near(conditions, Assignment.seeds()).orElse(start);
    // One value's move may make room for another's, hence two rounds.
    for (int round = 0; round < 2; round++) {
      for (Variable variable : variables) {
        input = simplest(variable, conditions, input);
      }
    }
    for (Variable variable : variables) {
      input = variable.sort() == Sort.TEXT ? shortest(variable, conditions, input) : input;
    }
    Assignment edge =
        onTheBoundary(conditions, PlausibleValues.tamed(variables, conditions, input));
    // A comparison may turn only where a value overflows.
    return variables.stream()
        .collect(
            toMap(variable -> variable, PlausibleValues.tamed(variables, conditions, edge)::get));
  }

  private static Assignment simplest(Variable variable, List<Term> conditions, Assignment input) {
    boolean text = variable.sort() == Sort.TEXT;
    Stream<Object> common = LocalSearchValues.common(variable);
    // A number's inequalities, such as a divisor not being zero, are not treated as boundaries.
    Predicate<Term> bounds =
        each -> text || each.op() != Op.NOT || each.argument(0).op() != Op.EQUAL;
    Stream<Object> edges =
        LocalSearchValues.nearConstants(
            variable, conditions.stream().filter(bounds).toList(), input);
    Stream<Object> preferred = text ? Stream.concat(common, edges) : Stream.concat(edges, common);
    return Stream.concat(preferred, LocalSearchValues.shortened(variable, input.get(variable)))
        .map(value -> input.with(variable, value))
        .filter(other -> other.satisfies(conditions))
        .findFirst()
        .orElse(input);
  }

  /** Returns the shortest text that meets the conditions and lacks one piece of the given one. */
  private static Assignment shortest(Variable variable, List<Term> conditions, Assignment input) {
    String text = (String) input.get(variable);
    if (text.equals(variable.seed()) || text.length() > MAX_SHORTENED) {
      return input;
    }
    for (int kept = 1; kept < text.length(); kept++) {
      for (int tail = 0; tail <= kept; tail++) {
        String shorter = text.substring(0, kept - tail) + text.substring(text.length() - tail);
        if (variable.admits(shorter) && input.with(variable, shorter).satisfies(conditions)) {
          return input.with(variable, shorter);
        }
      }
    }
    return input;
  }

  /** Moves the input to the boundary of the last comparison, if neither side is a bare variable. */
  private static Assignment onTheBoundary(List<Term> conditions, Assignment input) {
    List<Term> orderings =
        conditions.stream().filter(condition -> Conditions.ordering(condition) != null).toList();
    if (orderings.isEmpty()) {
      return input;
    }
    Term last = orderings.get(orderings.size() - 1);
    if (requireNonNull(Conditions.ordering(last)).arguments().stream()
        .anyMatch(side -> side.op() == Op.VARIABLE)) {
      return input;
    }
    return last.variables().stream()
        .flatMap(variable -> BoundaryPair.along(variable, input, last).stream())
        .map(BoundaryPair::before)
        .filter(other -> other.satisfies(conditions))
        .findFirst()
        .orElse(input);
  }
}
