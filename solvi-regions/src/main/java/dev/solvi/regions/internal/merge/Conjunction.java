package dev.solvi.regions.internal.merge;

import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.JavaSemantics;
import dev.solvi.regions.internal.term.Op;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Conditions that all hold, and what follows from them by their form alone. */
record Conjunction(List<Term> terms) {

  /**
   * A comparison of a value with a constant.
   *
   * @param orNaN whether it is the negation of the opposite comparison, which NaN meets too
   */
  private record Limit(Term value, Object end, boolean upper, boolean strict, boolean orNaN) {

    static @Nullable Limit of(Term condition) {
      Term bare = Conditions.ordering(condition);
      if (bare == null || bare.arguments().stream().noneMatch(Term::isConstant)) {
        return null;
      }
      boolean negated = condition.op() == Op.NOT;
      int side = bare.argument(1).isConstant() ? 0 : 1;
      Object end = bare.argument(1 - side).detail();
      return new Limit(
          bare.argument(side),
          end,
          (side == 0) != negated,
          (bare.op() == Op.LESS) != negated,
          negated);
    }

    boolean implies(Limit other) {
      if (!value.equals(other.value) || upper != other.upper || (orNaN && !other.orNaN)) {
        return false;
      }
      int inwards =
          upper
              ? JavaSemantics.compare(other.end, end, -1)
              : JavaSemantics.compare(end, other.end, -1);
      return inwards > 0 || (inwards == 0 && (strict || !other.strict));
    }
  }

  /** Takes conditions apart, a number's equality into two limits, and drops what is implied. */
  static Conjunction of(List<Term> conditions) {
    List<Term> parts = conditions.stream().flatMap(Conjunction::parts).toList();
    List<Term> all =
        parts.stream()
            .map(
                term ->
                    term.op() == Op.ONE_OF
                        ? Conditions.all(choicesLike(term, parts))
                        : joined(term, parts))
            .filter(term -> !term.equals(Conditions.TRUE))
            .distinct()
            .toList();
    var needed = new ArrayList<>(all);
    for (Term term : all) {
      if (needed.stream().anyMatch(other -> !other.equals(term) && implies(other, term))) {
        needed.remove(term);
      }
    }
    return new Conjunction(List.copyOf(needed));
  }

  private static Stream<Term> parts(Term condition) {
    if (condition.op() == Op.AND) {
      return condition.arguments().stream().flatMap(Conjunction::parts);
    } else if (condition.op() == Op.NOT && condition.argument(0).op() == Op.OR) {
      return condition.argument(0).arguments().stream()
          .map(Conditions::not)
          .flatMap(Conjunction::parts);
    } else if (condition.op() == Op.EQUAL
        && condition.argument(0).sort().isOrdered()
        && isAPlainValue(condition.argument(0))
        && condition.argument(1).isConstant()) {
      Term value = condition.argument(0);
      Term end = condition.argument(1);
      return Stream.of(Conditions.atMost(end, value), Conditions.atMost(value, end));
    }
    return Stream.of(condition);
  }

  private static boolean isAPlainValue(Term term) {
    return term.op() == Op.VARIABLE || term.op() == Op.LENGTH || term.op() == Op.NAMED;
  }

  /** Returns an equality for a comparison of two terms that holds both ways round. */
  private static Term joined(Term term, List<Term> all) {
    if (term.op() != Op.AT_MOST || term.arguments().stream().anyMatch(Term::isConstant)) {
      return term;
    }
    int reverse = all.indexOf(Conditions.atMost(term.argument(1), term.argument(0)));
    Term first = reverse < 0 ? term : all.get(Math.min(reverse, all.indexOf(term)));
    return reverse < 0 ? term : Conditions.equal(first.argument(0), first.argument(1));
  }

  private static List<Term> choicesLike(Term choice, List<Term> all) {
    return all.stream()
        .filter(term -> term.op() == Op.ONE_OF && term.argument(0).equals(choice.argument(0)))
        .toList();
  }

  /**
   * Returns the conditions that all of some conjunctions meet, with each range as wide as theirs.
   */
  static Conjunction hull(List<Conjunction> all) {
    List<Term> terms = all.stream().flatMap(each -> each.terms.stream()).distinct().toList();
    Stream<Term> choices =
        terms.stream()
            .filter(term -> term.op() == Op.ONE_OF)
            .map(term -> Conditions.any(choicesLike(term, terms)));
    return of(
        Stream.concat(terms.stream(), choices)
            .filter(term -> all.stream().allMatch(each -> each.implies(term)))
            .toList());
  }

  static boolean implies(Term premise, Term conclusion) {
    if (premise.op() == Op.ONE_OF && conclusion.op() == Op.ONE_OF) {
      return premise.argument(0).equals(conclusion.argument(0))
          && ((List<?>) conclusion.detail()).containsAll((List<?>) premise.detail());
    }
    Limit known = Limit.of(premise);
    Limit wanted = Limit.of(conclusion);
    return premise.equals(conclusion) || (known != null && wanted != null && known.implies(wanted));
  }

  private boolean implies(Term conclusion) {
    return terms.stream().anyMatch(term -> implies(term, conclusion));
  }

  boolean implies(Conjunction other) {
    return other.terms.stream().allMatch(this::implies);
  }

  /** Returns this with another condition in the place of one. {@code TRUE} drops it. */
  Conjunction replacing(Term old, Term replacement) {
    return new Conjunction(
        terms.stream()
            .map(term -> term.equals(old) ? replacement : term)
            .filter(term -> !term.equals(Conditions.TRUE))
            .toList());
  }

  /** Returns the conditions that read nothing but these variables. */
  Conjunction over(Set<Variable> variables) {
    return new Conjunction(
        terms.stream().filter(term -> variables.containsAll(term.variables())).toList());
  }
}
