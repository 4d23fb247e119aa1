package dev.solvi.regions.internal.goal;

import dev.solvi.engine.internal.calls.Collaborators;
import dev.solvi.engine.internal.calls.GivenKey;
import dev.solvi.engine.internal.solver.SolverClassLoader;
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
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The step of a comparison that runs the solver with the receiver's stubs, and then without. */
final class StubComparison {

  private record Builds(SymbolicDecisionLoader current, SymbolicDecisionLoader earlier) {}

  private final SolverSession session;
  private final ComparedBuilds compared;
  private final SolverComparison solver;
  private @Nullable Builds withoutStubs;

  StubComparison(SolverSession session, ComparedBuilds compared, SolverComparison solver) {
    this.session = session;
    this.compared = compared;
    this.solver = solver;
  }

  /** Defers the verdict, as {@link SolverComparison} does. */
  Supplier<BuildComparison> compare(SymbolicDecision decision) {
    Supplier<BuildComparison> asBuilt = solver.solve(decision, compared.earlier());
    Supplier<BuildComparison> free = withFreeAnswers(decision);
    return free == null ? asBuilt : () -> together(asBuilt.get(), free.get());
  }

  /**
   * Compares once more with stand-ins for the stubs of {@code instance}, since agreeing on a stub's
   * answers proves nothing of others. Returns null if there are no stubs.
   */
  private @Nullable Supplier<BuildComparison> withFreeAnswers(SymbolicDecision decision) {
    if (decision.spec().instance() == null || !(decision.logic() instanceof MethodLogic)) {
      return null;
    }
    try {
      Builds builds = buildsWithoutStubs();
      SymbolicDecision free =
          builds.current().of(decision.spec(), decision.cases(), session.context.scratch()).get(0);
      return standInsOf(free).equals(standInsOf(decision))
          ? null
          : solver.solve(free, builds.earlier());
    } catch (SubjectException e) {
      var gap = new AnalysisGap(decision.name(), String.valueOf(e.getMessage()));
      return () -> new BuildComparison(decision, Verdict.UNKNOWN, List.of(), List.of(gap));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Set<String> standInsOf(SymbolicDecision decision) {
    Collaborators all = ((MethodLogic) decision.logic()).details().calls().collaborators();
    return all.calls().stream()
        .filter(call -> all.standInForAll(List.of(GivenKey.parse(call).collaborator())))
        .collect(Collectors.toSet());
  }

  private Builds buildsWithoutStubs() throws IOException {
    if (withoutStubs == null) {
      withoutStubs =
          new Builds(
              session
                  .load(SolverClassLoader.of(session.context.loader(), session.places))
                  .withoutStubs(),
              compared.earlierAgain().withoutStubs());
    }
    return withoutStubs;
  }

  /** A stub may be the project's own logic, so a proof needs both. */
  private static BuildComparison together(BuildComparison asBuilt, BuildComparison free) {
    return free.verdict() == Verdict.DIFFERENT || asBuilt.verdict() == Verdict.EQUIVALENT
        ? free
        : asBuilt;
  }
}
