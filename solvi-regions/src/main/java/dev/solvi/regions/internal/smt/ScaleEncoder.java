package dev.solvi.regions.internal.smt;

import static dev.solvi.regions.internal.smt.SmtProblem.integer;
import static dev.solvi.regions.internal.smt.SmtProblem.real;
import static dev.solvi.regions.internal.smt.SmtProblem.s;

import dev.solvi.regions.internal.term.PureFunction;
import dev.solvi.regions.internal.term.Reach;
import dev.solvi.regions.internal.term.Rounding;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Variable;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Encodes how many digits a decimal has, and its scale. */
final class ScaleEncoder {
  /** The scales for which the solver is told what they mean for the value. */
  private static final int LEAST_TOLD = -1;

  private static final int MOST_TOLD = 6;

  /** A solution with a scale beyond this is not written out. */
  private static final int MOST_READ = 100;

  private static final long ANY = Integer.MAX_VALUE;

  private final Map<Term, Long> known = new HashMap<>();
  private final SmtEncoding encoding;
  private final SmtProblem script;
  private final Map<Variable, @Nullable Object> solved = new HashMap<>();

  ScaleEncoder(SmtEncoding encoding, SmtProblem script) {
    this.encoding = encoding;
    this.script = script;
  }

  void variable(Variable variable, String value) {
    long digits = digitsOf(variable);
    if (digits < ANY) {
      assumeDigits(value, (int) digits);
    }
  }

  private long digitsOf(Variable variable) {
    int most = variable.reach().mostScale();
    return encoding.extent == Extent.ALL
        ? most
        : Math.min(most, variable.scale() + encoding.extent.moreDigits());
  }

  /** Whether a decimal never needs more than so many digits. Z3 may search for that without end. */
  boolean fits(Term decimal, int digits) {
    return digitsOf(decimal) <= digits;
  }

  private long digitsOf(Term named) {
    Term term = named.definition();
    Long digits = known.get(term);
    if (digits == null) {
      digits =
          switch (term.op()) {
            case CONSTANT -> (long) ((BigDecimal) term.detail()).stripTrailingZeros().scale();
            case VARIABLE -> digitsOf((Variable) term.detail());
            case ROUND -> (long) ((Rounding) term.detail()).scale();
            case CONVERT -> term.argument(0).sort().isIntegral() ? 0 : ANY;
            case NEGATE -> digitsOf(term.argument(0));
            case ADD, SUBTRACT -> Math.max(digitsOf(term.argument(0)), digitsOf(term.argument(1)));
            case IF -> Math.max(digitsOf(term.argument(1)), digitsOf(term.argument(2)));
            case MULTIPLY ->
                Math.min(
                    ANY,
                    Math.max(0, digitsOf(term.argument(0)))
                        + Math.max(0, digitsOf(term.argument(1))));
            default -> isStripped(term) ? digitsOf(term.argument(0)) : ANY;
          };
      known.put(term, digits);
    }
    return digits;
  }

  private static boolean isStripped(Term decimal) {
    return decimal.detail() instanceof PureFunction function && function.key().equals("strip");
  }

  void assumeDigits(String value, int scale) {
    String step = real(BigDecimal.ONE.scaleByPowerOfTen(-scale));
    script.assume(s("=", value, s("*", step, s("to_real", script.declare("Int")))));
  }

  @Nullable Object read(Variable variable, String text) {
    solved.put(variable, variable.finelyAt(new BigDecimal(text), encoding.extent.moreDigits()));
    return solved.get(variable);
  }

  /** Returns the scale of a decimal. */
  String encode(Term decimal) {
    String value = encoding.of(decimal);
    Variable variable = decimal.detail() instanceof Variable input ? input : null;
    if (variable != null && encoding.extent == Extent.USUAL) {
      return integer(variable.scale());
    }
    String scale = script.declare("Int");
    Reach reach = variable == null ? null : variable.reach();
    script.assume(
        s(
            "<=",
            integer(reach == null ? Integer.MIN_VALUE : reach.leastScale()),
            scale,
            integer(reach == null ? Integer.MAX_VALUE : reach.mostScale())));

    for (int digits = LEAST_TOLD; digits <= MOST_TOLD; digits++) {
      String fits =
          fits(decimal, digits)
              ? "true"
              : s("is_int", s("*", real(BigDecimal.ONE.scaleByPowerOfTen(digits)), value));
      script.assume(
          s(
              isStripped(decimal) && digits >= 0 ? "=" : "=>",
              s("<=", scale, integer(digits)),
              fits));
    }
    if (variable != null) {
      script.readFrom(scale, variable, text -> rescaled(variable, Integer.parseInt(text)));
    }
    return scale;
  }

  private @Nullable Object rescaled(Variable variable, int scale) {
    BigDecimal rescaled =
        solved.get(variable) instanceof BigDecimal value
                && -MOST_READ <= scale
                && scale <= MOST_READ
            ? value.setScale(scale, RoundingMode.HALF_UP)
            : null;
    return rescaled != null && variable.admits(rescaled) ? rescaled : null;
  }
}
