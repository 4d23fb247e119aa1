package dev.solvi.regions.internal.goal;

import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.SolverRequest;
import dev.solvi.engine.internal.solver.AnalysisClassLoader;
import dev.solvi.engine.internal.solver.SolverBackend;
import dev.solvi.regions.internal.decision.Decision;
import dev.solvi.regions.internal.decision.Decisions;
import dev.solvi.regions.internal.explore.Blindness;
import dev.solvi.regions.internal.explore.Decomposer;
import dev.solvi.regions.internal.explore.Decomposition;
import dev.solvi.regions.internal.explore.Differences;
import dev.solvi.regions.internal.machine.Gap;
import dev.solvi.regions.internal.output.CompareReport;
import dev.solvi.regions.internal.output.Comparison;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Compares each decision with the one in an earlier build. */
record CompareGoal(Study study, SolverRequest.Compare settings) {
  GoalResult run() throws IOException {
    AnalysisClassLoader edition =
        AnalysisClassLoader.earlier(
            study.task.loader(), study.places, settings.against(), study.layout);
    Decisions earlier = study.load(edition);
    int main = study.layout.classes().size() - 1;
    ClassIndex fixtures = ClassIndex.of(study.places.subList(0, main));
    ClassIndex now = ClassIndex.of(study.places.subList(main, study.places.size()));
    ClassIndex then = ClassIndex.of(settings.against());
    var pending = new ArrayList<Supplier<Comparison>>();
    for (SolverBackend.Studied subject : study.task.subjects()) {
      List<Query> cases = Study.queries(subject.cases());
      for (Decision decision : study.decisionsOf(subject.spec(), cases)) {
        var gaps = new ArrayList<Gap>();
        Consumer<String> whyNot =
            why ->
                gaps.add(
                    new Gap(
                        decision.logic().name(), "the earlier build cannot decide this: " + why));
        Set<String> reached = fixtures.with(now).reach(decision);
        Optional<Decision> other =
            reached.stream().anyMatch(then::has)
                ? study.counterpart(earlier, decision, cases, whyNot)
                : Optional.empty();
        Class<?> owner = decision.logic().roots().get(0).getDeclaringClass();
        if (gaps.isEmpty()
            && (other.isEmpty()
                || (!edition.isEarlier(owner) && !fixtures.has(ClassIndex.fileOf(owner))))) {
          whyNot.accept("solvi.against has no class " + owner.getName());
        }
        if (!gaps.isEmpty()) {
          pending.add(() -> new Comparison(decision, Comparison.Verdict.UNKNOWN, List.of(), gaps));
        } else if (now.isTheSame(then, reached, study.layout.classes().get(main))
            && decision.logic().wiring().equals(other.orElseThrow().logic().wiring())) {
          pending.add(
              () -> new Comparison(decision, Comparison.Verdict.SAME_CODE, List.of(), List.of()));
        } else {
          pending.add(
              solve(decision, own -> study.counterpart(earlier, own, cases, whyNot).orElseThrow()));
        }
      }
    }
    study.requireSettingsUsed();
    List<Comparison> comparisons = pending.stream().map(Supplier::get).toList();
    study.rest();
    return new CompareReport(study.layout, comparisons)
        .publish(study.warnings(), study.task.scratch());
  }

  /** The verdict waits for the other decisions, which may run code that this one misses. */
  private Supplier<Comparison> solve(Decision declared, UnaryOperator<Decision> earlier) {
    Decomposer decomposer = study.decomposer();
    var differences = new Differences(decomposer);
    Decomposition decomposition = decomposer.decompose(declared);
    Decision decision = decomposition.decision();
    Decision other = earlier.apply(decision);
    List<Differences.Change> changes =
        differences.between(decomposition, other, study.request.space().maxRegions());
    if (decision.domain().isTooNarrow()) { // for the earlier build
      return solve(decision.widened(), earlier);
    }
    return () -> {
      List<Gap> gaps =
          differences.gaps().isEmpty() ? Blindness.between(decision, other) : differences.gaps();
      var verdict =
          !changes.isEmpty()
              ? Comparison.Verdict.DIFFERENT
              : gaps.isEmpty() ? Comparison.Verdict.EQUIVALENT : Comparison.Verdict.UNKNOWN;
      return new Comparison(decision, verdict, changes, gaps);
    };
  }
}
