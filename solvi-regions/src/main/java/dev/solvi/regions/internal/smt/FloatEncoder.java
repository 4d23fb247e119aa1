package dev.solvi.regions.internal.smt;

import static dev.solvi.regions.internal.smt.RoundingErrors.INFINITY;
import static dev.solvi.regions.internal.smt.RoundingErrors.ZERO;
import static dev.solvi.regions.internal.smt.SmtProblem.real;
import static dev.solvi.regions.internal.smt.SmtProblem.s;

import dev.solvi.regions.internal.term.JavaSemantics;
import dev.solvi.regions.internal.term.Op;
import dev.solvi.regions.internal.term.PureFunction;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import dev.solvi.regions.internal.term.Variable;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.Map;

/**
 * {@code float} and {@code double} as reals with a bounded rounding error.
 *
 * <p>Plain reals would rule out {@code a <= 200 && a * 0.035 > 7}, which holds at 200, and the IEEE
 * theory is too slow for a division. Infinity is a real beyond the largest double, and NaN a flag.
 */
final class FloatEncoder {
  private static final Map<Op, String> OPERATORS =
      Map.of(Op.ADD, "+", Op.SUBTRACT, "-", Op.MULTIPLY, "*");

  private final SmtEncoding encoding;
  private final SmtProblem script;
  private final Map<Term, String> nans = new HashMap<>();
  private final RoundingErrors roundings;

  FloatEncoder(SmtEncoding encoding) {
    this.encoding = encoding;
    this.script = encoding.script;
    this.roundings = new RoundingErrors(encoding);
  }

  String isNaN(Term term) {
    encoding.of(term);
    return nans.getOrDefault(term.definition(), "false");
  }

  void variable(Variable variable, String value) {
    Term term = Terms.of(variable);
    roundings.input(term, value);
    if (encoding.extent == Extent.USUAL
        ? variable.role() == Variable.Role.VALUE_OR_NAN
        : term.bounds().mayBeNaN()) {
      String flag = script.declare("Bool");
      nans.put(term, flag);
      Object nan = JavaSemantics.convert(Double.NaN, term.sort());
      script.readFrom(flag, variable, text -> text.equals("true") ? nan : null);
    }
  }

  String encode(Term term) {
    if (term.isConstant()) {
      double value = ((Number) term.detail()).doubleValue();
      nans.put(term, Boolean.toString(Double.isNaN(value)));
      return Double.isNaN(value) ? ZERO : real(RoundingErrors.asReal(value));
    }
    if (term.op() == Op.CALL) {
      return call(term);
    }
    String[] operands = encoding.all(term);
    String a = operands[0];
    String b = operands[operands.length - 1];
    if (term.op() == Op.IF) {
      String nan = s("ite", a, isNaN(term.argument(1)), isNaN(term.argument(2)));
      nans.put(term, script.define("Bool", nan));
      return s("ite", operands);
    }
    Term last = term.argument(operands.length - 1);
    String made = encoding.approximate ? "false" : makesNaN(term, a, b);
    nans.put(term, script.define("Bool", s("or", isNaN(term.argument(0)), isNaN(last), made)));
    return switch (term.op()) {
      case NEGATE -> s("-", a);
      case RINT ->
          term.detail() == RoundingMode.HALF_UP
              ? DecimalEncoder.whole(script, s("+", a, "0.5"), RoundingMode.FLOOR)
              : DecimalEncoder.whole(script, a, (RoundingMode) term.detail());
      case CONVERT ->
          term.sort() == Sort.DOUBLE
                  && (last.sort() == Sort.FLOAT
                      || (last.sort().isIntegral()
                          && last.bounds().low().abs().max(last.bounds().high()).bitLength() <= 53))
              ? encoding.real(last)
              : roundings.of(term, encoding.real(last));
      default -> roundings.of(term, exact(term, a, b));
    };
  }

  private static String makesNaN(Term term, String a, String b) {
    String both =
        s("and", isInfinite(term, 0, a), isInfinite(term, term.arguments().size() - 1, b));
    return switch (term.op()) {
      case ADD -> s("and", both, s("distinct", a, b));
      case SUBTRACT -> s("and", both, s("=", a, b));
      case MULTIPLY ->
          s(
              "or",
              s("and", isInfinite(term, 0, a), s("=", b, ZERO)),
              s("and", isInfinite(term, 1, b), s("=", a, ZERO)));
      case DIVIDE -> s("or", both, s("=", a, b, ZERO));
      default -> "false";
    };
  }

  private static String isInfinite(Term term, int index, String value) {
    return term.argument(index).bounds().mayBeInfinite()
        ? s("=", s("abs", value), INFINITY)
        : "false";
  }

  private String exact(Term term, String a, String b) {
    String plain = s(OPERATORS.getOrDefault(term.op(), "/"), a, b);
    if (encoding.approximate) {
      return plain;
    }
    String first = isInfinite(term, 0, a);
    String second = isInfinite(term, 1, b);
    if (term.op() == Op.ADD || term.op() == Op.SUBTRACT) {
      return s("ite", first, a, s("ite", second, term.op() == Op.ADD ? b : s("-", b), plain));
    }
    // A computed zero may be -0.0, and so may an unusual input.
    Term divisor = term.argument(1).definition();
    boolean unsigned =
        (divisor.detail() instanceof Variable input
                && (encoding.extent == Extent.USUAL || !input.reach().oddFloats()))
            || (divisor.op() == Op.CONVERT && divisor.argument(0).sort().isIntegral());
    String negative =
        unsigned
            ? s("<", b, ZERO)
            : s("ite", s("=", b, ZERO), script.declare("Bool"), s("<", b, ZERO));
    String infinite = s("ite", s("xor", s("<", a, ZERO), negative), s("-", INFINITY), INFINITY);
    return term.op() == Op.MULTIPLY
        ? s("ite", s("or", first, second), infinite, plain)
        : s("ite", s("or", first, s("=", b, ZERO)), infinite, s("ite", second, ZERO, plain));
  }

  private String call(Term term) {
    String value = script.declare("Real");
    String nan = script.declare("Bool");
    nans.put(term, nan);
    script.assume(s("<=", s("abs", value), INFINITY));
    if (((PureFunction) term.detail()).law() != PureFunction.Law.SQUARE_ROOT) {
      return value;
    }
    String square = encoding.of(term.argument(0));
    script.assume(s("=", nan, s("or", isNaN(term.argument(0)), s("<", square, ZERO))));
    String finite = s("=", s("*", value, value), square);
    String root = s("ite", s("=", square, INFINITY), s("=", value, square), finite);
    script.assume(s("not", nan), s("and", s(">=", value, ZERO), root));
    return roundings.of(term, value);
  }

  String relation(String operator, Term a, Term b) {
    String first = s("not", isNaN(a));
    String second = s("not", isNaN(b));
    String relation = s("and", first, second, s(operator, encoding.of(a), encoding.of(b)));
    if (!encoding.approximate && (a.isConstant() || b.isConstant())) {
      roundings.constrainNear(
          (a.isConstant() ? b : a).definition(),
          ((Number) (a.isConstant() ? a : b).detail()).doubleValue());
    }
    return relation;
  }
}
