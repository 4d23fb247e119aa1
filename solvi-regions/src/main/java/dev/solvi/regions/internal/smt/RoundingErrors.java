package dev.solvi.regions.internal.smt;

import static dev.solvi.regions.internal.smt.SmtProblem.real;
import static dev.solvi.regions.internal.smt.SmtProblem.s;

import dev.solvi.regions.internal.term.Op;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Term;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Bounds the rounding errors of floating-point operations. Near each constant that a value is
 * compared with, rounding is encoded exactly.
 */
final class RoundingErrors {
  private static final BigDecimal TWO = BigDecimal.valueOf(2);
  private static final BigDecimal BEYOND = TWO.pow(1024);
  static final String INFINITY = real(BEYOND);
  static final String ZERO = "0.0";

  /** Monotonicity of rounding is asserted pairwise, and only among so many values. */
  private static final int MAX_ORDERED = 12;

  private record Rounded(Sort sort, String exact, String value) {}

  private final SmtEncoding encoding;
  private final SmtProblem script;
  private final Map<Term, Rounded> roundings = new LinkedHashMap<>();

  RoundingErrors(SmtEncoding encoding) {
    this.encoding = encoding;
    this.script = encoding.script;
  }

  /** Asserts that an input is finite or an infinity, and has no rounding error. */
  void input(Term term, String value) {
    if (!encoding.approximate) {
      String finite = s("<=", s("abs", value), real(largest(term.sort())));
      boolean odd = encoding.extent != Extent.USUAL && term.bounds().mayBeInfinite();
      script.assume(odd ? s("or", finite, s("=", s("abs", value), INFINITY)) : finite);
      remember(term, new Rounded(term.sort(), value, value));
    }
  }

  /** Returns the value of a term, given its exact one. */
  String of(Term term, String expression) {
    if (encoding.approximate) {
      return expression;
    }
    String exact = script.define("Real", expression);
    String value = script.declare("Real");
    boolean wide = term.sort() == Sort.DOUBLE;
    BigDecimal largest = largest(term.sort());
    double ulp = wide ? Math.ulp(Double.MAX_VALUE) : Math.ulp(Float.MAX_VALUE);
    String overflow = real(largest.add(new BigDecimal(ulp).divide(TWO)));
    String relative = s("*", real(new BigDecimal(wide ? 0x1p-53 : 0x1p-24)), s("abs", exact));
    String error =
        s("+", relative, real(new BigDecimal(wide ? Double.MIN_VALUE : Float.MIN_VALUE)));
    String finite = s("<=", s("abs", value), real(largest));
    String near = s("and", finite, s("<=", s("abs", s("-", value, exact)), error));
    String unlessAbove =
        s("ite", s("<=", exact, s("-", overflow)), s("=", value, s("-", INFINITY)), near);
    script.assume(s("ite", s(">=", exact, overflow), s("=", value, INFINITY), unlessAbove));
    String notPositive = s("=>", s("<=", exact, ZERO), s("<=", value, ZERO));
    script.assume(s("and", notPositive, s("=>", s(">=", exact, ZERO), s(">=", value, ZERO))));
    if (term.op() == Op.ADD || term.op() == Op.SUBTRACT) {
      script.assume(s("=", s("=", exact, ZERO), s("=", value, ZERO))); // a sum never underflows
    }
    remember(term, new Rounded(term.sort(), exact, value));
    return value;
  }

  private void remember(Term term, Rounded next) {
    for (Rounded other : roundings.size() < MAX_ORDERED ? roundings.values() : List.<Rounded>of()) {
      if (other.sort() == next.sort()) {
        script.assume(s("<=", other.exact(), next.exact()), s("<=", other.value(), next.value()));
        script.assume(s(">=", other.exact(), next.exact()), s(">=", other.value(), next.value()));
      }
    }
    roundings.put(term, next);
  }

  /** Asserts exactly how a term rounds near a value, and its operand near the corresponding one. */
  void constrainNear(Term term, double near) {
    boolean wide = term.sort() == Sort.DOUBLE;
    double at = wide ? near : (float) near;
    double below = wide ? Math.nextDown(at) : Math.nextDown((float) at);
    double above = wide ? Math.nextUp(at) : Math.nextUp((float) at);
    Rounded rounded = roundings.get(term);
    if (rounded != null && Double.isFinite(below) && Double.isFinite(above)) {
      boolean even =
          ((wide ? Double.doubleToLongBits(at) : Float.floatToIntBits((float) at)) & 1) == 0;
      splitBetween(rounded, below, at, even);
      splitBetween(rounded, at, above, !even);
    }
    if (term.op() == Op.NEGATE
        || (term.op() == Op.CONVERT && term.argument(0).sort().isFloating())) {
      constrainNear(term.argument(0).definition(), term.op() == Op.NEGATE ? -at : at);
    } else if (term.op() != Op.CALL
        && term.arguments().size() == 2
        && term.arguments().stream().anyMatch(Term::isConstant)) {
      boolean first = term.argument(0).isConstant();
      double constant = ((Number) term.argument(first ? 0 : 1).detail()).doubleValue();
      constrainNear(
          term.argument(first ? 1 : 0).definition(),
          switch (term.op()) {
            case ADD -> at - constant;
            case SUBTRACT -> first ? constant - at : at + constant;
            case MULTIPLY -> at / constant;
            default -> first ? constant / at : at * constant;
          });
    }
  }

  /**
   * Asserts that a result rounds to either side of two adjacent values, split at their midpoint.
   */
  private void splitBetween(Rounded rounded, double low, double high, boolean tieGoesUp) {
    String middle = real(asReal(low).add(asReal(high)).divide(TWO));
    String up = s(">=", rounded.value(), real(asReal(high)));
    String down = s("<=", rounded.value(), real(asReal(low)));
    script.assume(s("ite", s(tieGoesUp ? ">=" : ">", rounded.exact(), middle), up, down));
  }

  static BigDecimal asReal(double value) {
    return Double.isFinite(value) ? new BigDecimal(value) : value > 0 ? BEYOND : BEYOND.negate();
  }

  private static BigDecimal largest(Sort sort) {
    return new BigDecimal(sort == Sort.DOUBLE ? Double.MAX_VALUE : Float.MAX_VALUE);
  }
}
