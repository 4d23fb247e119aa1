package dev.solvi.regions.internal.decision;

import dev.solvi.regions.internal.machine.AnalysisGap;
import dev.solvi.regions.internal.machine.PathRecorder;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.UsualConditions;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The interpretation of a decision on one input: its path condition and its result.
 *
 * @param calls those to collaborators, in their order
 * @param effects the writes that its result does not show, as those to its receiver; read only if
 *     builds are compared
 */
public record SymbolicRun(
    Assignment input,
    List<PathRecorder.Step> steps,
    SymbolicResult result,
    Map<String, SymbolicResult.Change> effects,
    List<SymbolicCall> calls,
    Set<AnalysisGap> gaps,
    Set<PathRecorder.Branch> branches,
    boolean seesSetOrder) {

  /** The key among the effects for the order of the writes to collaborators. */
  static final String ORDER = "@order";

  /** Whether another run makes the same writes in another order. */
  public boolean reorders(SymbolicRun other) {
    List<String> ours = writes();
    List<String> theirs = other.writes();
    return isInDomain()
        && other.isInDomain()
        && !ours.equals(theirs)
        && ours.stream().sorted().toList().equals(theirs.stream().sorted().toList());
  }

  private List<String> writes() {
    return calls.stream().filter(SymbolicCall::written).map(SymbolicCall::name).toList();
  }

  /** Whether neither the input's own constructors nor the user's preconditions rule it out. */
  public boolean isInDomain() {
    return result != SymbolicResult.None.REFUSED && result != SymbolicResult.None.EXCLUDED;
  }

  /** Whether it needs an untested null, NaN, the end of the calendar or the like. */
  public boolean isUnusual() {
    return UsualConditions.areMetUnusually(conditions(), input);
  }

  public List<Term> conditions() {
    return steps.stream().map(PathRecorder.Step::held).toList();
  }
}
