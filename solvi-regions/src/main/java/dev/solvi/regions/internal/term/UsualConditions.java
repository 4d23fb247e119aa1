package dev.solvi.regions.internal.term;

import java.util.List;
import java.util.Set;

/**
 * Conditions that hold for all usual inputs, such as that a date does not run off the calendar. A
 * path has them, but its constraints leave them out.
 */
public final class UsualConditions {
  private static final String IN_THE_CALENDAR = "isInTheCalendar(%s)";
  private static final String USUAL_SCALE = "hasTheUsualScale(%s)";
  private static final String NO_SIGNED_ZERO = "noNegativeZero(%s, %s)";
  private static final Set<Object> FORMATS = Set.of(IN_THE_CALENDAR, USUAL_SCALE, NO_SIGNED_ZERO);

  private UsualConditions() {}

  /** Marks the condition that a date, once it is moved, is one that Java has. */
  public static Term inTheCalendar(Term condition, Term date) {
    return Terms.named(condition, IN_THE_CALENDAR, date);
  }

  public static Term hasTheScale(Term decimal, int scale) {
    return Terms.named(
        Conditions.equal(DecimalScales.of(decimal), Terms.of(scale)), USUAL_SCALE, decimal);
  }

  /** Returns the condition that two numbers are not 0.0 and -0.0. */
  public static Term areNoOppositeZeros(Term a, Term b) {
    return Terms.named(Conditions.not(SignedZeros.areOpposite(a, b)), NO_SIGNED_ZERO, a, b);
  }

  public static boolean goesWithoutSaying(Term condition) {
    if (condition.op() != Op.NOT) {
      return condition.op() == Op.NAMED && FORMATS.contains(condition.detail());
    }
    Term denied = condition.argument(0);
    if (denied.detail() instanceof Variable flag) {
      return flag.role().isUnusual();
    }
    return denied.op() == Op.NAMED
        && denied.arguments().size() == 2
        && denied.argument(1).sort().isFloating()
        && isNaNOnlyByOddInput(denied.argument(1))
        && denied.equals(Conditions.isNaN(denied.argument(1)));
  }

  /** Whether a condition is the opposite of one that goes without saying. */
  public static boolean isUnusual(Term condition) {
    return goesWithoutSaying(Conditions.not(condition));
  }

  /** Whether an input meets some conditions only in an unusual way. */
  public static boolean areMetUnusually(List<Term> conditions, Assignment input) {
    return conditions.stream().anyMatch(each -> isUnusual(each) || hasAnOddValue(each, input));
  }

  public static boolean hasAnOddValue(Term term, Assignment input) {
    return term.variables().stream().anyMatch(each -> each.isOdd(input.get(each)));
  }

  /** Whether a number is NaN only for NaN or an infinity in the input, or after an overflow. */
  public static boolean isNaNOnlyByOddInput(Term number) {
    return number.variables().stream().noneMatch(each -> each.role() == Variable.Role.VALUE_OR_NAN)
        && Term.parts(List.of(number)).stream()
            .filter(part -> part.sort().isFloating())
            .noneMatch(
                part ->
                    part.op() == Op.CALL
                        || (part.op() == Op.DIVIDE && !part.argument(1).isConstant()));
  }
}
