package dev.solvi.regions.internal.goal;

import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.engine.internal.protocol.ForkFolder;
import dev.solvi.engine.internal.variant.VariantException;
import dev.solvi.regions.internal.budget.SolverBudget;
import dev.solvi.regions.internal.decision.ConcreteResult;
import dev.solvi.regions.internal.decision.MethodLogic;
import dev.solvi.regions.internal.decision.SymbolicDecision;
import dev.solvi.regions.internal.decision.SymbolicDecisionLoader;
import dev.solvi.regions.internal.explore.DifferenceFinder.Difference;
import dev.solvi.regions.internal.machine.AnalysisGap;
import dev.solvi.regions.internal.machine.InterpreterAbort;
import dev.solvi.regions.internal.merge.ChangeMerger;
import dev.solvi.regions.internal.merge.ChangeSummary;
import dev.solvi.regions.internal.output.BuildComparison;
import dev.solvi.regions.internal.output.BuildComparison.Verdict;
import dev.solvi.regions.internal.output.ChangeText;
import dev.solvi.regions.internal.trial.ProbedBuilds;
import dev.solvi.regions.internal.trial.TrialSearch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The step of a comparison that looks for a difference by every means. It runs both builds before
 * the solver, between its paths, and again if it leaves a gap. The first difference is announced at
 * once, and the solver then only describes it.
 */
final class DifferenceSearch {

  /** The share of a decision's time for the solver. The rest is for running, and for merging. */
  private static final double FOR_THE_SOLVER = 0.9;

  private final SolverSession session;
  private final ComparedBuilds builds;
  private final Map<SymbolicDecisionLoader, ProbedBuilds> probed = new HashMap<>();
  private final Set<String> announced = new HashSet<>();
  private @Nullable Difference first;

  DifferenceSearch(SolverSession session, ComparedBuilds builds) {
    this.session = session;
    this.builds = builds;
  }

  /** Defers the verdict, as {@link SolverComparison} does. */
  Supplier<BuildComparison> solve(SymbolicDecision decision, SymbolicDecisionLoader build) {
    if (!build.equals(builds.earlier()) && !(decision.logic() instanceof MethodLogic)) {
      // A catalog's stand-ins have no answers, so a difference with them is none.
      return new SolverComparison(session, found -> {}).solve(decision, build);
    }
    SolverBudget budget = session.budget;
    Consumer<Difference> listener = found -> note(decision, found);
    first = null;
    var trials = new TrialSchedule(search(decision, build), session, listener);
    trials.beforeTheSolver();
    if (first != null && (isFatal(first) || !session.request.effort().describes())) {
      var found =
          new BuildComparison(
              decision, Verdict.DIFFERENT, List.of(), List.of(), ChangeSummary.NONE.with(first));
      return () -> found;
    }
    budget.alternateWith(trials::betweenPaths);
    Supplier<BuildComparison> solved =
        budget.within(FOR_THE_SOLVER, () -> solved(decision, build, listener));
    budget.alternateWith(() -> {});
    if (first == null && (budget.limitMet() != null || solved.get().verdict() == Verdict.UNKNOWN)) {
      trials.afterTheSolver();
    }
    Difference known = first;
    if (known == null && solved.get().changes().isEmpty()) {
      return solved;
    }
    BuildComparison comparison = solved.get();
    ChangeSummary summary = budget.aside(() -> summary(comparison, build, known));
    return () -> solved.get().describedBy(summary);
  }

  /** Whether one build hangs or ends the JVM there, as it would on many of the solver's inputs. */
  private static boolean isFatal(Difference found) {
    return found.other() instanceof ConcreteResult.Failed
        || found.example().result() instanceof ConcreteResult.Failed;
  }

  private Supplier<BuildComparison> solved(
      SymbolicDecision decision, SymbolicDecisionLoader build, Consumer<Difference> listener) {
    try {
      return new SolverComparison(session, listener).solve(decision, build);
    } catch (GoalException e) {
      if (first == null) {
        throw e;
      }
      // A difference stands even where Z3 cannot be loaded.
      var gap = AnalysisGap.ofTheSearch(String.valueOf(e.getMessage()));
      return () -> new BuildComparison(decision, Verdict.UNKNOWN, List.of(), List.of(gap));
    }
  }

  /**
   * Returns null if a further copy of the subject cannot be set up, which leaves it to the solver.
   */
  private @Nullable TrialSearch search(SymbolicDecision decision, SymbolicDecisionLoader build) {
    if (session.request.effort().variants() == 0 || session.budget.isOutOfTime()) {
      return null;
    }
    try {
      if (!probed.containsKey(build)) {
        ProbedBuilds copies = builds.probed();
        probed.put(build, build.equals(builds.earlier()) ? copies : copies.withoutStubs());
      }
      return new TrialSearch(
          requireNonNull(probed.get(build)),
          decision,
          session.counterpart(build, decision),
          () -> !session.budget.timeLeft().isZero());
    } catch (VariantException | InterpreterAbort | LinkageError e) {
      return null;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void note(SymbolicDecision decision, Difference found) {
    first = first == null ? found : first;
    session.budget.onlyDescribe();
    if (announced.add(decision.name())) {
      new ForkFolder(session.context.scratch()).announce(ChangeText.first(decision, found));
    }
  }

  private ChangeSummary summary(
      BuildComparison comparison, SymbolicDecisionLoader build, @Nullable Difference known) {
    SymbolicDecision decision = comparison.decision();
    List<Difference> changes = comparison.changes();
    if (changes.isEmpty()) {
      return ChangeSummary.NONE.with(requireNonNull(known));
    }
    ChangeSummary merged;
    try {
      merged =
          new ChangeMerger(session.decomposer(), decision, session.counterpart(build, decision))
              .merge(changes);
    } catch (GoalException withoutZ3) {
      merged = ChangeSummary.NONE;
    }
    return known == null || isAmong(changes, known, decision) ? merged : merged.with(known);
  }

  private static boolean isAmong(
      List<Difference> changes, Difference one, SymbolicDecision decision) {
    return changes.contains(one)
        || decision
            .read(one.example().query())
            .filter(
                input ->
                    changes.stream()
                        .anyMatch(
                            each ->
                                !each.conditions().isEmpty() && input.satisfies(each.conditions())))
            .isPresent();
  }
}
