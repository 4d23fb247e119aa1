package dev.solvi.regions.internal.solve;

import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.DecimalScales;
import dev.solvi.regions.internal.term.Op;
import dev.solvi.regions.internal.term.SignedZeros;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import dev.solvi.regions.internal.term.Variable;
import java.util.ArrayList;
import java.util.List;

/** What running an uninterpreted call teaches the solver. */
final class CallResults {
  private CallResults() {}

  /**
   * Returns the actual results of uninterpreted calls on an input, as conditions that refine the
   * problem.
   */
  static List<Term> of(List<Term> conditions, Assignment input) {
    var callResults = new ArrayList<Term>();
    for (Term call : Term.parts(conditions)) {
      if (call.op() == Op.CALL
          && call.sort() != Sort.OTHER
          && call.variables().stream().noneMatch(variable -> variable.sort() == Sort.OTHER)) {
        Term same =
            Conditions.all(
                call.variables().stream().map(each -> has(each, input.get(each))).toList());
        try {
          Term result = Terms.constant(call.sort(), input.valueOf(call));
          Term gives =
              result.bounds().mayBeNaN() ? Conditions.isNaN(call) : Conditions.equal(call, result);
          callResults.add(Conditions.or(Conditions.not(same), gives));
        } catch (RuntimeException undefined) {
          // The call throws for this input, so there is no result to learn.
        }
      }
    }
    return callResults;
  }

  /** A call may tell apart values that are equal as numbers. */
  private static Term has(Variable variable, Object value) {
    Term term = Terms.of(variable);
    Term constant = Terms.constant(variable.sort(), value);
    return Conditions.and(
        Conditions.equal(term, constant),
        variable.sort() == Sort.DECIMAL
            ? Conditions.equal(DecimalScales.of(term), DecimalScales.of(constant))
            : Conditions.equal(
                SignedZeros.isNegativeZero(term), SignedZeros.isNegativeZero(constant)));
  }
}
