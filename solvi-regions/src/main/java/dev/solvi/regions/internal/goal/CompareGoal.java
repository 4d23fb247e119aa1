package dev.solvi.regions.internal.goal;

import dev.solvi.engine.internal.protocol.EarlierBuildFiles;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.regions.internal.decision.SymbolicDecision;
import dev.solvi.regions.internal.machine.AnalysisGap;
import dev.solvi.regions.internal.output.BuildComparison;
import dev.solvi.regions.internal.output.BuildComparison.Verdict;
import dev.solvi.regions.internal.output.CompareReport;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;

/**
 * Compares each decision with the one in an earlier build. {@link ComparedBuilds} tells whether
 * their code is the same. If not, {@link StubComparison} starts a {@link DifferenceSearch} with the
 * receiver's stubs and one without, which runs both builds and has {@link SolverComparison} solve
 * them.
 */
final class CompareGoal {

  private final SolverSession session;
  private final ComparedBuilds builds;
  private final StubComparison solver;

  CompareGoal(SolverSession session, EarlierBuildFiles build) throws IOException {
    this.session = session;
    this.builds = new ComparedBuilds(session, build);
    this.solver = new StubComparison(session, builds, new DifferenceSearch(session, builds));
  }

  GoalResult run() throws IOException {
    List<Supplier<BuildComparison>> pending =
        session.inTime(List.copyOf(session.decisions(known -> true).keySet()), this::compare);
    List<BuildComparison> comparisons = pending.stream().map(Supplier::get).toList();
    session.stopWatchdog();
    return new CompareReport(session.context, comparisons).publish(session.warnings());
  }

  private Supplier<BuildComparison> compare(SymbolicDecision decision) {
    try {
      if (builds.haveTheSameCode(decision)) {
        return () -> new BuildComparison(decision, Verdict.SAME_CODE, List.of(), List.of());
      }
    } catch (SubjectException e) {
      String why = "the earlier build cannot decide this: " + e.getMessage();
      var gap = new AnalysisGap(decision.name(), why);
      return () -> new BuildComparison(decision, Verdict.UNKNOWN, List.of(), List.of(gap));
    }
    Supplier<BuildComparison> solved = solver.compare(decision);
    String limit = session.budget.limitMet();
    return limit == null ? solved : () -> solved.get().with(AnalysisGap.ofTheSearch(limit));
  }
}
