package dev.solvi.regions.internal.smt;

import static dev.solvi.regions.internal.smt.SmtProblem.real;
import static dev.solvi.regions.internal.smt.SmtProblem.s;

import dev.solvi.regions.internal.term.PureFunction;
import dev.solvi.regions.internal.term.Rounding;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Encodes a {@code BigDecimal} as a real. Rounded values are scaled integers. */
record DecimalEncoder(SmtEncoding encoding, SmtProblem script) {

  String encode(Term term) {
    return switch (term.op()) {
      case CONSTANT -> real((BigDecimal) term.detail());
      case ADD -> s("+", encoding.all(term));
      case SUBTRACT, NEGATE -> s("-", encoding.all(term));
      case MULTIPLY -> s("*", encoding.all(term));
      case CONVERT -> encoding.real(term.argument(0));
      case ROUND -> {
        Rounding rounding = (Rounding) term.detail();
        if (term.argument(1).equals(Terms.of(BigDecimal.ONE))
            && encoding.scales.fits(term.argument(0), rounding.scale())) {
          yield encoding.of(term.argument(0));
        }
        String scaled =
            s("*", real(BigDecimal.ONE.scaleByPowerOfTen(rounding.scale())), quotient(term));
        String unit = real(BigDecimal.ONE.scaleByPowerOfTen(-rounding.scale()));
        yield s("*", unit, whole(script, scaled, rounding.mode()));
      }
      default -> call(term, (PureFunction) term.detail());
    };
  }

  private String quotient(Term term) {
    return script.define(
        "Real", s("/", encoding.real(term.argument(0)), encoding.real(term.argument(1))));
  }

  private String call(Term term, PureFunction function) {
    if (function.law() == PureFunction.Law.NEAR
        && (encoding.approximate || function.error().signum() == 0)) {
      return quotient(term);
    }
    String value = script.declare("Real");
    if (function.law() == PureFunction.Law.NEAR) {
      String exact = quotient(term);
      // For subnormal doubles, the relative error of the shortest decimal form is large.
      String slack =
          term.argument(0).sort().isFloating() ? real(BigDecimal.valueOf(Double.MIN_VALUE)) : "0.0";
      String error = s("+", slack, s("*", real(function.error()), s("abs", exact)));
      script.assume(s("<=", s("abs", s("-", value, exact)), error));
      String negative = s("=", s("<", value, "0.0"), s("<", exact, "0.0"));
      script.assume(s("and", negative, s("=", s(">", value, "0.0"), s(">", exact, "0.0"))));
    }
    return value;
  }

  /** Returns the whole number that a real is rounded to, as a real. */
  static String whole(SmtProblem script, String expression, RoundingMode mode) {
    String exact = script.define("Real", expression);
    String integer = script.declare("Int");
    String rounded = script.define("Real", s("to_real", integer));
    String raise = script.define("Real", s("-", rounded, exact));
    String outwards = script.define("Real", s("ite", s("<", exact, "0.0"), s("-", raise), raise));
    String half = "0.5";
    String lessHalf = "(- 0.5)";
    script.assume(
        switch (mode) {
          case CEILING -> s("and", s("<=", "0.0", raise), s("<", raise, "1.0"));
          case FLOOR, UNNECESSARY -> s("and", s("<", "(- 1.0)", raise), s("<=", raise, "0.0"));
          case UP -> s("and", s("<=", "0.0", outwards), s("<", outwards, "1.0"));
          case DOWN -> s("and", s("<", "(- 1.0)", outwards), s("<=", outwards, "0.0"));
          case HALF_UP -> s("and", s("<", lessHalf, outwards), s("<=", outwards, half));
          case HALF_DOWN -> s("and", s("<=", lessHalf, outwards), s("<", outwards, half));
          case HALF_EVEN ->
              s(
                  "and",
                  s("<=", lessHalf, raise, half),
                  s("or", s("<", lessHalf, raise, half), s("=", s("mod", integer, "2"), "0")));
        });
    return rounded;
  }
}
