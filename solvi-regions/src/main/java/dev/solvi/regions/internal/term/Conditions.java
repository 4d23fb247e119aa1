package dev.solvi.regions.internal.term;

import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Builds conditions in a normal form, in which the negation of a negation is the condition itself.
 */
public final class Conditions {
  public static final Term TRUE = Terms.of(true);
  public static final Term FALSE = Terms.of(false);

  private Conditions() {}

  public static Term not(Term condition) {
    if (condition.op() == Op.NOT) {
      return condition.argument(0);
    }
    if (condition.op() == Op.ONE_OF) {
      return oneOf(
          condition.variables().get(0), option -> !((List<?>) condition.detail()).contains(option));
    }
    if (isOrdering(condition) && !mayBeNaN(condition)) {
      return Terms.apply(
          otherOrdering(condition), Sort.BOOL, condition.argument(1), condition.argument(0));
    }
    return Terms.apply(Op.NOT, Sort.BOOL, condition);
  }

  public static Term and(Term... conditions) {
    return all(List.of(conditions));
  }

  public static Term or(Term... conditions) {
    return any(List.of(conditions));
  }

  public static Term all(List<Term> conditions) {
    return junction(Op.AND, TRUE, conditions);
  }

  public static Term any(List<Term> conditions) {
    return junction(Op.OR, FALSE, conditions);
  }

  private static Term junction(Op op, Term neutral, List<Term> conditions) {
    List<Term> open = conditions.stream().filter(each -> !each.equals(neutral)).distinct().toList();
    if (open.stream().anyMatch(Term::isConstant)) {
      return not(neutral);
    }
    return open.size() < 2
        ? open.stream().findFirst().orElse(neutral)
        : overOptions(Terms.apply(op, Sort.BOOL, open.toArray(Term[]::new)));
  }

  public static Term less(Term a, Term b) {
    return relation(Op.LESS, a, b);
  }

  public static Term atMost(Term a, Term b) {
    return relation(Op.AT_MOST, a, b);
  }

  /**
   * Compares as {@code ==} does for primitives; decimals by value, and all else as {@code equals}
   * does.
   */
  public static Term equal(Term a, Term b) {
    if (a.isConstant() && !b.isConstant()) {
      return equal(b, a);
    }
    if (a.sort() == Sort.BOOL && b.isConstant()) {
      return b.equals(TRUE) ? a : not(a);
    }
    if (b.isConstant()
        && a.definition().detail() instanceof PureFunction function
        && (function.law() == PureFunction.Law.NORMALIZES
            || function.law() == PureFunction.Law.TRIMS)
        && !function.body().apply(List.of(b.detail())).equals(b.detail())) {
      return FALSE;
    }
    return relation(Op.EQUAL, a, b);
  }

  public static Term isNonZero(Term number) {
    return not(equal(number, Terms.like(number, 0)));
  }

  public static Term isFinite(Term number) {
    return not(or(isNaN(number), isInfinite(number)));
  }

  public static Term between(Term term, long low, long high) {
    return and(atMost(Terms.like(term, low), term), atMost(term, Terms.like(term, high)));
  }

  public static Term isNaN(Term term) {
    return term.bounds().mayBeNaN()
        ? Terms.named(not(equal(term, term)), "Double.isNaN(%s)", term)
        : FALSE;
  }

  public static Term isInfinite(Term term) {
    Term wide = Terms.convert(term, Sort.DOUBLE);
    Term above = equal(wide, Terms.of(Double.POSITIVE_INFINITY));
    Term below = equal(wide, Terms.of(Double.NEGATIVE_INFINITY));
    return term.bounds().mayBeInfinite()
        ? Terms.named(or(above, below), "Double.isInfinite(%s)", term)
        : FALSE;
  }

  public static Term oneOf(Variable variable, Predicate<String> wanted) {
    List<String> options = variable.options().stream().filter(wanted).toList();
    return options.isEmpty() || options.size() == variable.options().size()
        ? Terms.of(!options.isEmpty())
        : Terms.detailed(Op.ONE_OF, Sort.BOOL, options, Terms.of(variable));
  }

  /** Returns the {@code <} or {@code <=} that a condition is or negates, or null. */
  public static @Nullable Term ordering(Term condition) {
    Term bare = condition.op() == Op.NOT ? condition.argument(0) : condition;
    return isOrdering(bare) ? bare : null;
  }

  /** Returns the condition with {@code <} in the place of {@code <=}, or the reverse. */
  public static Term flipStrictness(Term condition) {
    if (condition.op() == Op.NOT) {
      return not(flipStrictness(condition.argument(0)));
    }
    return isOrdering(condition)
        ? relation(otherOrdering(condition), condition.argument(0), condition.argument(1))
        : condition;
  }

  private static Op otherOrdering(Term ordering) {
    return ordering.op() == Op.LESS ? Op.AT_MOST : Op.LESS;
  }

  private static boolean isOrdering(Term condition) {
    return condition.op() == Op.LESS || condition.op() == Op.AT_MOST;
  }

  private static boolean mayBeNaN(Term relation) {
    return relation.arguments().stream().anyMatch(side -> side.bounds().mayBeNaN());
  }

  private static Term relation(Op op, Term a, Term b) {
    Term plain = Terms.apply(op, Sort.BOOL, a, b);
    if (plain.isConstant()) {
      return plain;
    }
    if (a.equals(b) && !mayBeNaN(plain)) {
      return Terms.of(op != Op.LESS);
    }
    if (a.sort() == Sort.INT && (a.isConstant() || b.isConstant())) {
      Predicate<Object> holds =
          value -> {
            List<Object> sides =
                a.isConstant() ? List.of(a.detail(), value) : List.of(value, b.detail());
            return (Boolean) JavaSemantics.apply(op, Sort.BOOL, "", sides);
          };
      Term open = (a.isConstant() ? b : a).definition();
      if (open.op() == Op.IF && open.argument(1).isConstant() && open.argument(2).isConstant()) {
        boolean then = holds.test(open.argument(1).detail());
        return then == holds.test(open.argument(2).detail())
            ? Terms.of(then)
            : then ? open.argument(0) : not(open.argument(0));
      }
      // compareTo of dates may return more than 1, so it reduces only in a comparison with 0.
      if (open.op() == Op.COMPARE
          && (open.argument(0).sort() != Sort.DATE
              || (a.isConstant() ? a : b).detail().equals(0))) {
        return bySign(open, holds);
      }
    }
    return a.sort().isIntegral() || a.sort() == Sort.DATE ? byBounds(plain) : overOptions(plain);
  }

  private static Term bySign(Term comparison, Predicate<Object> holds) {
    if (holds.test(comparison.detail())) {
      return not(bySign(comparison, holds.negate()));
    }
    Term a = comparison.argument(0);
    Term b = comparison.argument(1);
    if (holds.test(-1) || holds.test(1)) {
      return relation(
          holds.test(0) ? Op.AT_MOST : Op.LESS, holds.test(-1) ? a : b, holds.test(-1) ? b : a);
    }
    return holds.test(0) ? equal(a, b) : FALSE;
  }

  private static Term byBounds(Term relation) {
    Bounds a = relation.argument(0).bounds();
    Bounds b = relation.argument(1).bounds();
    // Bounds that only touch leave the comparison open, so that its boundary is tested.
    if (a.high().compareTo(b.low()) < 0) {
      return Terms.of(relation.op() != Op.EQUAL);
    }
    return a.low().compareTo(b.high()) > 0 ? FALSE : overOptions(relation);
  }

  /** Turns a condition on nothing but one enum into the list of constants for which it holds. */
  private static Term overOptions(Term condition) {
    List<Variable> variables = condition.variables();
    if (variables.size() != 1 || variables.get(0).sort() != Sort.CHOICE) {
      return condition;
    }
    return oneOf(
        variables.get(0),
        option -> Assignment.seeds().with(variables.get(0), option).satisfies(condition));
  }
}
