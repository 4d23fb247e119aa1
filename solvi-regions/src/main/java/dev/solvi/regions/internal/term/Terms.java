package dev.solvi.regions.internal.term;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Builds terms that are not conditions, folding constants and neutral operands. */
public final class Terms {
  /** The detail of an operation that has none. */
  private static final String PLAIN = "";

  private Terms() {}

  /** Returns the constant for any Java value. */
  public static Term of(Object value) {
    Sort sort = Sort.of(value.getClass());
    Object plain =
        value instanceof Enum<?> constant
            ? constant.name()
            : value instanceof Character c
                ? (Object) (int) c
                : sort == Sort.INT ? JavaSemantics.convert(value, sort) : value;
    return constant(sort, plain);
  }

  public static Term of(Variable variable) {
    return Term.intern(Op.VARIABLE, variable.sort(), variable, List.of());
  }

  public static Term constant(Sort sort, Object value) {
    return Term.intern(Op.CONSTANT, sort, value, List.of());
  }

  /** Returns a number in the sort of a term. */
  public static Term like(Term term, long number) {
    return constant(term.sort(), JavaSemantics.convert(number, term.sort()));
  }

  public static Term apply(Op op, Sort sort, Term... arguments) {
    return detailed(op, sort, PLAIN, arguments);
  }

  public static Term detailed(Op op, Sort sort, Object detail, Term... arguments) {
    List<Term> all = List.of(arguments);
    return all.stream().allMatch(Term::isConstant)
        ? constant(
            sort, JavaSemantics.apply(op, sort, detail, all.stream().map(Term::detail).toList()))
        : Term.intern(op, sort, detail, all);
  }

  public static Term call(PureFunction function, Sort sort, Term... arguments) {
    return detailed(Op.CALL, sort, function, arguments);
  }

  /**
   * Returns a term that means the definition, and prints by a format in which each {@code %s} is
   * one of the shown terms.
   */
  public static Term named(Term definition, String format, Term... shown) {
    List<Term> arguments = Stream.concat(Stream.of(definition), Stream.of(shown)).toList();
    return definition.isConstant()
        ? definition
        : Term.intern(Op.NAMED, definition.sort(), format, arguments);
  }

  /** Returns a constant that prints as a text. It does not fold, so put it beside a variable. */
  public static Term spelled(Term constant, String text) {
    return Term.intern(Op.NAMED, constant.sort(), text.replace("%", "%%"), List.of(constant));
  }

  public static Term choose(Term condition, Term then, Term otherwise) {
    if (condition.isConstant() || then.equals(otherwise)) {
      return condition.equals(Conditions.FALSE) ? otherwise : then;
    }
    return Term.intern(Op.IF, then.sort(), PLAIN, List.of(condition, then, otherwise));
  }

  /** Applies one of Java's binary operators to two terms of one sort. */
  public static Term arithmetic(Op op, Term a, Term b) {
    if (a.sort().isIntegral() || a.sort() == Sort.DECIMAL) {
      Term neutral =
          op == Op.ADD || op == Op.SUBTRACT
              ? like(a, 0)
              : op == Op.MULTIPLY || op == Op.DIVIDE ? like(a, 1) : null;
      Term other =
          b.equals(neutral)
              ? a
              : a.equals(neutral) && (op == Op.ADD || op == Op.MULTIPLY) ? b : null;
      Integer scale = other == null ? null : other.bounds().scale();
      if (other != null
          && (other.sort().isIntegral() || op == Op.MULTIPLY || (scale != null && scale >= 0))) {
        return other;
      }
      if (other != null) { // adding zero changes only a negative scale
        return named(apply(op, a.sort(), a, b), "%s", other);
      }
    }
    if (op == Op.REMAINDER && a.sort().isFloating()) {
      Function<List<Object>, Object> body =
          values -> JavaSemantics.apply(op, a.sort(), PLAIN, values);
      return call(PureFunction.of(List.of(op, a.sort()), "(%s %% %s)", body), a.sort(), a, b);
    }
    return apply(op, a.sort(), a, b);
  }

  public static Term add(Term a, Term b) {
    return arithmetic(Op.ADD, a, b);
  }

  public static Term subtract(Term a, Term b) {
    return arithmetic(Op.SUBTRACT, a, b);
  }

  public static Term multiply(Term a, Term b) {
    return arithmetic(Op.MULTIPLY, a, b);
  }

  public static Term negate(Term a) {
    return apply(Op.NEGATE, a.sort(), a);
  }

  public static Term abs(Term a) {
    return choose(Conditions.less(a, like(a, 0)), negate(a), a);
  }

  /** Returns {@code compareTo} of two values that are not NaN. */
  public static Term compare(Term a, Term b) {
    return detailed(Op.COMPARE, Sort.INT, 1, a, b);
  }

  public static Term floorDivide(Term a, Term b) {
    Term quotient = arithmetic(Op.DIVIDE, a, b);
    return choose(isFloored(a, b), subtract(quotient, like(a, 1)), quotient);
  }

  public static Term floorModulo(Term a, Term b) {
    Term remainder = arithmetic(Op.REMAINDER, a, b);
    return choose(isFloored(a, b), add(remainder, b), remainder);
  }

  private static Term isFloored(Term a, Term b) {
    Term remainder = arithmetic(Op.REMAINDER, a, b);
    Term zero = like(a, 0);
    return Conditions.or(
        Conditions.and(Conditions.less(remainder, zero), Conditions.less(zero, b)),
        Conditions.and(Conditions.less(zero, remainder), Conditions.less(b, zero)));
  }

  public static Term convert(Term term, Sort sort) {
    if (term.sort() == sort) {
      return term;
    }
    if (term.sort() == Sort.BOOL) {
      return choose(term, of(1), of(0));
    }
    if (sort == Sort.BOOL) {
      return Conditions.not(Conditions.equal(term, of(0)));
    }
    boolean undoes =
        term.op() == Op.CONVERT
            && term.argument(0).sort() == sort
            && (sort == Sort.DATE || (sort == Sort.INT && term.sort() == Sort.LONG));
    return undoes ? term.argument(0) : apply(Op.CONVERT, sort, term);
  }

  public static Term concat(Term a, Term b) {
    return a.equals(of("")) ? b : b.equals(of("")) ? a : apply(Op.CONCAT, Sort.TEXT, a, b);
  }
}
