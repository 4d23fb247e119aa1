package dev.solvi.regions.internal.machine;

import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import dev.solvi.regions.internal.term.UsualConditions;
import dev.solvi.regions.internal.term.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Records one run's path condition, the branches that it takes, and its gaps. */
public final class PathRecorder {
  private static final int MAX_DECISIONS = 400;
  private static final int MAX_ITERATIONS = 32;
  private static final int MAX_DEPTH = 300;

  /**
   * A condition on the input that held.
   *
   * @param first whether this branch comes before its opposite in the source
   */
  public record Step(Term held, InterpretedBranchSite site, boolean first) {}

  /** The outcome of a jump; {@code missed} is the condition for the opposite one. */
  public record Branch(InterpretedBranchSite site, boolean taken, Term missed) {}

  private final Assignment input;
  private final @Nullable InterpretedBranchSite mutatedSite;
  private final InterpreterInputTracker inputs;
  private final List<Step> steps = new ArrayList<>();
  private final Set<Term> known = new HashSet<>();
  private final Map<InterpretedBranchSite, Integer> repeats = new HashMap<>();
  private final Set<Branch> branches = new LinkedHashSet<>();
  private final Set<AnalysisGap> gaps = new LinkedHashSet<>();
  private final Map<Variable, AnalysisGap> unknowns = new HashMap<>();
  private InterpretedBranchSite site = InterpretedBranchSite.INPUT;
  private boolean seesSetOrder;

  PathRecorder(
      Assignment input,
      @Nullable InterpretedBranchSite mutatedSite,
      InterpreterInputTracker inputs) {
    this.inputs = inputs;
    this.mutatedSite = mutatedSite;
    this.input = input;
  }

  /** Returns whether a condition holds for this input, and notes that the run depends on it. */
  boolean decide(Term condition) {
    return decide(condition, true);
  }

  private boolean decide(Term condition, boolean firstIf) {
    boolean holds = (Boolean) input.valueOf(condition);
    Term held = holds ? condition : Conditions.not(condition);
    if (held.isConstant() || !isFollowed(held) || !known.add(held)) {
      return holds;
    }
    if (steps.size() == MAX_DECISIONS
        || (site.isOwnBranch() && repeats.merge(site, 1, Integer::sum) > MAX_ITERATIONS)) {
      throw new InterpreterAbort(
          "a loop depends on the input for more than "
              + MAX_ITERATIONS
              + " turns; bound it with solvi.ranges");
    }
    inputs.decided(held);
    steps.add(new Step(held, site, holds == firstIf));
    return holds;
  }

  boolean branch(Term written) {
    Term condition = site.equals(mutatedSite) ? Conditions.flipStrictness(written) : written;
    boolean taken = decide(condition, false);
    if (site.isOwnBranch()) {
      branches.add(new Branch(site, taken, taken ? Conditions.not(condition) : condition));
    }
    return taken;
  }

  /** Whether a term is made of the input alone; if not, that is noted as a gap. */
  public boolean isFollowed(Term term) {
    if (term.depth() > MAX_DEPTH) {
      throw new InterpreterAbort("a value is computed in more than " + MAX_DEPTH + " steps");
    }
    List<AnalysisGap> met =
        unknowns.isEmpty()
            ? List.of()
            : term.variables().stream().map(unknowns::get).filter(Objects::nonNull).toList();
    gaps.addAll(met);
    return met.isEmpty();
  }

  /** Whether a term has a part that would be a gap if the run depended on it. */
  public boolean isUnfollowed(Term term) {
    return term.variables().stream().anyMatch(unknowns::containsKey);
  }

  Term unfollowed(String text, String why) {
    var variable = Variable.bounded("?", "...", 0, Short.MAX_VALUE, text);
    unknowns.put(variable, new AnalysisGap(site.where(), why));
    return Terms.of(variable);
  }

  public void gap(AnalysisGap gap) {
    gaps.add(gap);
  }

  /** Notes that the code goes through a set of the input, whose order may differ between JVMs. */
  public void noteSetOrder() {
    seesSetOrder = true;
    gap(new AnalysisGap(site.where(), "the code goes through a set, whose order no input fixes"));
  }

  public boolean seesSetOrder() {
    return seesSetOrder;
  }

  void at(InterpretedBranchSite next) {
    site = next;
  }

  public InterpretedBranchSite site() {
    return site;
  }

  /** Whether the run has taken a way that no usual input takes. */
  public boolean isUnusual() {
    return steps.stream().map(Step::held).anyMatch(UsualConditions::isUnusual);
  }

  public List<Step> steps() {
    return steps;
  }

  public Set<Branch> branches() {
    return branches;
  }

  public Set<AnalysisGap> gaps() {
    return gaps;
  }
}
