package dev.solvi.regions.internal.induction;

import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Term;
import java.util.List;

/**
 * A part of what a loop carries, which one variable replaces.
 *
 * @param kind equal for parts that the same variable can replace; a text for all but scalars
 * @param type of that variable
 * @param terms a scalar's one, or all that tell a list's contents
 */
record StatePart(Object kind, Class<?> type, List<Term> terms) {

  /** Takes a term of the type, or an int for a boolean, a char, a byte or a short. */
  static StatePart of(Term term, Class<?> type) {
    Object kind = type.isEnum() ? FreeValues.constantsOf(type) : term.sort();
    return new StatePart(kind, term.sort() == Sort.INT ? int.class : type, List.of(term));
  }

  static StatePart ofInt(Term term) {
    return of(term, int.class);
  }

  boolean isAScalar() {
    return !(kind instanceof String);
  }

  boolean isWhole() {
    return kind instanceof Sort sort && sort.isIntegral();
  }

  Term term() {
    return terms.get(0);
  }
}
