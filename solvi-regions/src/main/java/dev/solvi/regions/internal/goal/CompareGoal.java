package dev.solvi.regions.internal.goal;

import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.SolverRequest;
import dev.solvi.engine.internal.solver.AnalysisClassLoader;
import dev.solvi.engine.internal.solver.SolverBackend;
import dev.solvi.regions.internal.decision.DecisionLoader;
import dev.solvi.regions.internal.decision.SymbolicDecision;
import dev.solvi.regions.internal.explore.Decomposer;
import dev.solvi.regions.internal.explore.Decomposition;
import dev.solvi.regions.internal.explore.DifferenceFinder;
import dev.solvi.regions.internal.explore.UnreachedCodeGaps;
import dev.solvi.regions.internal.machine.AnalysisGap;
import dev.solvi.regions.internal.output.BuildComparison;
import dev.solvi.regions.internal.output.CompareReport;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Compares each decision with the one in an earlier build. */
record CompareGoal(SolverSession session, SolverRequest.Compare settings) {
  GoalResult run() throws IOException {
    AnalysisClassLoader loader =
        AnalysisClassLoader.earlier(
            session.task.context().loader(), session.places, settings.against(), session.layout);
    DecisionLoader earlier = session.load(loader);
    int main = session.layout.classes().size() - 1;
    ClassIndex fixtures = ClassIndex.of(session.places.subList(0, main));
    ClassIndex current = ClassIndex.of(session.places.subList(main, session.places.size()));
    ClassIndex previous = ClassIndex.of(settings.against());
    var pending = new ArrayList<Supplier<BuildComparison>>();
    for (SolverBackend.Studied subject : session.task.subjects()) {
      List<Query> cases = SolverSession.queries(subject.cases());
      for (SymbolicDecision decision : session.decisionsOf(subject.spec(), cases)) {
        var gaps = new ArrayList<AnalysisGap>();
        Consumer<String> whyNot =
            why ->
                gaps.add(
                    new AnalysisGap(
                        decision.name(), "the earlier build cannot decide this: " + why));
        Set<String> reached = fixtures.with(current).reachableFrom(decision);
        Optional<SymbolicDecision> other =
            reached.stream().anyMatch(previous::has)
                ? session.counterpart(earlier, decision, cases, whyNot)
                : Optional.empty();
        Class<?> owner = decision.logic().roots().get(0).getDeclaringClass();
        if (gaps.isEmpty()
            && (other.isEmpty()
                || (!loader.isEarlier(owner) && !fixtures.has(ClassIndex.fileOf(owner))))) {
          whyNot.accept("solvi.against has no class " + owner.getName());
        }
        if (!gaps.isEmpty()) {
          pending.add(
              () ->
                  new BuildComparison(decision, BuildComparison.Verdict.UNKNOWN, List.of(), gaps));
        } else if (current.isTheSame(previous, reached, session.layout.classes().get(main))
            && decision.logic().wiring().equals(other.orElseThrow().logic().wiring())) {
          pending.add(
              () ->
                  new BuildComparison(
                      decision, BuildComparison.Verdict.SAME_CODE, List.of(), List.of()));
        } else {
          pending.add(
              solve(
                  decision, own -> session.counterpart(earlier, own, cases, whyNot).orElseThrow()));
        }
      }
    }
    session.requireSettingsUsed();
    List<BuildComparison> comparisons = pending.stream().map(Supplier::get).toList();
    session.stopWatchdog();
    return new CompareReport(session.layout, comparisons)
        .publish(session.warnings(), session.task.context().scratch());
  }

  /** Defers the verdict, since a later decision may run code that this one does not reach. */
  private Supplier<BuildComparison> solve(
      SymbolicDecision declared, UnaryOperator<SymbolicDecision> earlier) {
    Decomposer decomposer = session.decomposer();
    var differences = new DifferenceFinder(decomposer);
    Decomposition decomposition = decomposer.decompose(declared);
    SymbolicDecision decision = decomposition.decision();
    SymbolicDecision other = earlier.apply(decision);
    List<DifferenceFinder.Difference> changes =
        differences.between(decomposition, other, session.request.space().maxRegions());
    if (decision.domain().isTooNarrow()) { // for the earlier build
      return solve(decision.widened(), earlier);
    }
    return () -> {
      List<AnalysisGap> gaps =
          differences.gaps().isEmpty()
              ? UnreachedCodeGaps.between(decision, other)
              : differences.gaps();
      var verdict =
          !changes.isEmpty()
              ? BuildComparison.Verdict.DIFFERENT
              : gaps.isEmpty()
                  ? BuildComparison.Verdict.EQUIVALENT
                  : BuildComparison.Verdict.UNKNOWN;
      return new BuildComparison(decision, verdict, changes, gaps);
    };
  }
}
