package dev.solvi.regions.internal.goal;

import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.regions.internal.decision.MethodLogic;
import dev.solvi.regions.internal.decision.SymbolicDecision;
import dev.solvi.regions.internal.decision.SymbolicDecisionLoader;
import dev.solvi.regions.internal.machine.AnalysisGap;
import dev.solvi.regions.internal.output.BuildComparison;
import dev.solvi.regions.internal.output.BuildComparison.Verdict;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The step of a comparison that runs the solver with the receiver's stubs, and then without. */
final class StubComparison {

  private final StubFreeDecisions current;
  private final ComparedBuilds compared;
  private final DifferenceSearch solver;
  private @Nullable SymbolicDecisionLoader earlier;

  StubComparison(SolverSession session, ComparedBuilds compared, DifferenceSearch solver) {
    this.current = new StubFreeDecisions(session);
    this.compared = compared;
    this.solver = solver;
  }

  /** Defers the verdict, as {@link SolverComparison} does. */
  Supplier<BuildComparison> compare(SymbolicDecision decision) {
    Supplier<BuildComparison> solved = solver.solve(decision, compared.earlier());
    Supplier<BuildComparison> asBuilt =
        () -> {
          BuildComparison result = solved.get();
          for (AnalysisGap gap : compared.gapsOf(decision)) {
            result = result.with(gap);
          }
          return result;
        };
    Supplier<BuildComparison> free = withFreeAnswers(decision);
    return free == null ? asBuilt : () -> together(asBuilt.get(), free.get());
  }

  /**
   * Compares once more with stand-ins for the stubs of {@code instance}, since agreeing on a stub's
   * answers proves nothing of others. Returns null if there are no stubs.
   */
  private @Nullable Supplier<BuildComparison> withFreeAnswers(SymbolicDecision decision) {
    if (decision.spec().instance() == null) {
      return null;
    }
    try {
      SymbolicDecisionLoader other = earlierWithoutStubs();
      Supplier<BuildComparison> free =
          current.of(decision, other).map(each -> solver.solve(each, other)).orElse(null);
      return free == null || decision.logic() instanceof MethodLogic
          ? free
          : () -> withoutChanges(free.get());
    } catch (SubjectException e) {
      var gap = new AnalysisGap(decision.name(), String.valueOf(e.getMessage()));
      return () -> new BuildComparison(decision, Verdict.UNKNOWN, List.of(), List.of(gap));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A catalog's stand-ins have no answers, so only a proof that needs none counts. */
  private static BuildComparison withoutChanges(BuildComparison free) {
    return free.verdict() == Verdict.DIFFERENT
        ? new BuildComparison(free.decision(), Verdict.UNKNOWN, List.of(), free.gaps())
        : free;
  }

  private SymbolicDecisionLoader earlierWithoutStubs() throws IOException {
    if (earlier == null) {
      earlier = compared.earlierAgain().withoutStubs();
    }
    return earlier;
  }

  /** A stub may be the project's own logic, so a proof needs both. */
  private static BuildComparison together(BuildComparison asBuilt, BuildComparison free) {
    return free.verdict() == Verdict.DIFFERENT || asBuilt.verdict() == Verdict.EQUIVALENT
        ? free
        : asBuilt;
  }
}
