package dev.solvi.regions.internal.term;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Tells -0.0 from 0.0, which are equal to {@code ==}. */
public final class SignedZeros {
  private final Map<Term, Term> known = new HashMap<>();

  private SignedZeros() {}

  /** Returns the condition that a number is -0.0. */
  public static Term isNegativeZero(Term number) {
    return number.sort().isFloating() ? new SignedZeros().of(number) : Conditions.FALSE;
  }

  /** Returns the condition that one number is 0.0 and the other -0.0. */
  public static Term areOpposite(Term a, Term b) {
    Term signsDiffer = Conditions.not(Conditions.equal(isNegativeZero(a), isNegativeZero(b)));
    return Conditions.and(signsDiffer, isZero(a), isZero(b));
  }

  private static Term isZero(Term number) {
    return Conditions.equal(number, Terms.like(number, 0));
  }

  private Term of(Term named) {
    Term term = named.definition();
    Term condition = known.get(term);
    if (condition == null) {
      condition = term.sort().isFloating() ? derive(term) : Conditions.FALSE;
      known.put(term, condition);
    }
    return condition;
  }

  private Term derive(Term term) {
    Term zero = isZero(term);
    Term byDivision =
        Conditions.and(
            zero,
            Conditions.less(
                Terms.arithmetic(Op.DIVIDE, Terms.like(term, 1), term), Terms.like(term, 0)));
    List<Term> parts = term.arguments();
    return switch (term.op()) {
      case VARIABLE ->
          ((Variable) term.detail()).reach().oddFloats() ? byDivision : Conditions.FALSE;
      case ADD -> Conditions.and(of(parts.get(0)), of(parts.get(1)));
      case SUBTRACT -> Conditions.and(of(parts.get(0)), isPositiveZero(parts.get(1)));
      case NEGATE -> isPositiveZero(parts.get(0));
      case MULTIPLY, DIVIDE ->
          Conditions.and(
              zero,
              Conditions.not(Conditions.equal(isSigned(parts.get(0)), isSigned(parts.get(1)))));
      case IF ->
          Conditions.or(
              Conditions.and(parts.get(0), of(parts.get(1))),
              Conditions.and(Conditions.not(parts.get(0)), of(parts.get(2))));
      case CONVERT ->
          parts.get(0).sort().isIntegral()
              ? Conditions.FALSE
              : Conditions.and(zero, isSigned(parts.get(0)));
      default -> byDivision;
    };
  }

  private Term isPositiveZero(Term number) {
    return Conditions.and(isZero(number), Conditions.not(of(number)));
  }

  private Term isSigned(Term number) {
    return Conditions.or(Conditions.less(number, Terms.like(number, 0)), of(number));
  }
}
