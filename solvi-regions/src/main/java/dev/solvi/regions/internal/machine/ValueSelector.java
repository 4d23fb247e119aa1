package dev.solvi.regions.internal.machine;

import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Picks one of several values by conditions on the input. */
public record ValueSelector(SymbolicMachine machine) {
  /**
   * Returns the value of the first condition that holds, or else the last value. Scalars of one
   * type merge into one term; other values cause branches.
   */
  public ConcolicValue select(List<Term> conditions, List<ConcolicValue> values) {
    ConcolicValue last = values.get(values.size() - 1);
    Predicate<ConcolicValue> scalar = each -> !each.isDeferred() && each.isScalar();
    if (values.stream()
        .allMatch(each -> scalar.test(each) && scalar.test(last) && each.type() == last.type())) {
      Term chosen = last.term();
      for (int i = values.size() - 2; i >= 0; i--) {
        chosen = Terms.choose(conditions.get(i), values.get(i).term(), chosen);
      }
      return machine.value(chosen, last.type());
    }
    return IntStream.range(0, values.size() - 1)
        .filter(i -> machine.decide(conditions.get(i)))
        .mapToObj(values::get)
        .findFirst()
        .orElse(last);
  }

  /** Returns the value at an index that may depend on the input, counted from {@code first}. */
  public ConcolicValue select(Term index, int first, List<ConcolicValue> values) {
    IntStream indices = IntStream.range(first, first + values.size());
    return select(
        indices.mapToObj(i -> Conditions.equal(index, Terms.like(index, i))).toList(), values);
  }

  /** Returns what a function gives for whichever constant an enum is. */
  public ConcolicValue overConstants(
      ConcolicValue choice, String format, Function<Enum<?>, ConcolicValue> function) {
    List<Enum<?>> constants =
        Stream.of(choice.type().getEnumConstants()).<Enum<?>>map(each -> (Enum<?>) each).toList();
    List<Term> conditions =
        constants.stream().map(each -> Conditions.equal(choice.term(), Terms.of(each))).toList();
    ConcolicValue chosen = select(conditions, constants.stream().map(function).toList());
    return chosen.isSymbolic()
        ? machine.value(Terms.named(chosen.term(), format, choice.term()), chosen.type())
        : chosen;
  }
}
