package dev.solvi.regions.internal.smt;

import static dev.solvi.regions.internal.smt.SmtScript.real;
import static dev.solvi.regions.internal.smt.SmtScript.s;

import dev.solvi.regions.internal.term.PureFunction;
import dev.solvi.regions.internal.term.Rounding;
import dev.solvi.regions.internal.term.Term;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** {@code BigDecimal} as reals, of which inputs and rounded values are scaled integers. */
final class DecimalEncoder {
  private final SmtEncoding encoding;

  DecimalEncoder(SmtEncoding encoding) {
    this.encoding = encoding;
  }

  String encode(Term term) {
    return switch (term.op()) {
      case CONSTANT -> real((BigDecimal) term.detail());
      case ADD -> s("+", encoding.all(term));
      case SUBTRACT, NEGATE -> s("-", encoding.all(term));
      case MULTIPLY -> s("*", encoding.all(term));
      case CONVERT -> encoding.real(term.argument(0));
      case ROUND -> {
        Rounding rounding = (Rounding) term.detail();
        String scaled =
            s("*", real(BigDecimal.ONE.scaleByPowerOfTen(rounding.scale())), quotient(term));
        yield s(
            "*",
            real(BigDecimal.ONE.scaleByPowerOfTen(-rounding.scale())),
            whole(encoding.script, scaled, rounding.mode()));
      }
      default -> call(term, (PureFunction) term.detail());
    };
  }

  private String quotient(Term term) {
    return encoding.script.define(
        "Real", s("/", encoding.real(term.argument(0)), encoding.real(term.argument(1))));
  }

  private String call(Term term, PureFunction callee) {
    if (callee.law() == PureFunction.Law.NEAR
        && (encoding.approximate || callee.error().signum() == 0)) {
      return quotient(term);
    }
    String value = encoding.script.declare("Real");
    if (callee.law() == PureFunction.Law.NEAR) {
      String exact = quotient(term);
      // The shortest spelling of the smallest doubles is far from them, relatively.
      String slack =
          term.argument(0).sort().isFloating() ? real(BigDecimal.valueOf(Double.MIN_VALUE)) : "0.0";
      encoding.script.assume(
          s(
              "<=",
              s("abs", s("-", value, exact)),
              s("+", slack, s("*", real(callee.error()), s("abs", exact)))));
      encoding.script.assume(
          s(
              "and",
              s("=", s("<", value, "0.0"), s("<", exact, "0.0")),
              s("=", s(">", value, "0.0"), s(">", exact, "0.0"))));
    }
    return value;
  }

  /** Returns the whole number that a real is rounded to, as a real. */
  static String whole(SmtScript script, String expression, RoundingMode mode) {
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
