package dev.solvi.regions.internal.goal;

import dev.solvi.engine.internal.calls.Collaborators;
import dev.solvi.engine.internal.calls.GivenKey;
import dev.solvi.engine.internal.protocol.EarlierBuildFiles;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.solver.SolverClassLoader;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.engine.internal.vary.ProjectSubclasses;
import dev.solvi.regions.internal.decision.MethodLogic;
import dev.solvi.regions.internal.decision.SymbolicDecision;
import dev.solvi.regions.internal.decision.SymbolicDecisionLoader;
import dev.solvi.regions.internal.explore.DifferenceFinder;
import dev.solvi.regions.internal.explore.RegionSet;
import dev.solvi.regions.internal.explore.RegionSplitter;
import dev.solvi.regions.internal.explore.UnreachedCodeGaps;
import dev.solvi.regions.internal.machine.AnalysisGap;
import dev.solvi.regions.internal.output.BuildComparison;
import dev.solvi.regions.internal.output.BuildComparison.Verdict;
import dev.solvi.regions.internal.output.CompareReport;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares each decision with the one in an earlier build. */
final class CompareGoal {

  private final SolverSession session;
  private final SolverClassLoader loader;
  private final SymbolicDecisionLoader earlier;
  private final Path mainClasses;
  private final ComparedBuildFiles fixtures;
  private final ComparedBuildFiles current;
  private final ComparedBuildFiles previous;
  private final List<Path> against;
  private final ComparedLibraries libraries;
  private @Nullable Builds withoutStubs;

  private record Builds(SymbolicDecisionLoader current, SymbolicDecisionLoader earlier) {}

  CompareGoal(SolverSession session, EarlierBuildFiles build) throws IOException {
    List<Path> places = session.places;
    int main = session.context.layout().classes().size() - 1;
    this.session = session;
    this.against = build.classes();
    this.libraries = ComparedLibraries.of(session.context, build);
    this.loader = earlierClasses();
    this.earlier = load(loader);
    this.mainClasses = places.get(main);
    this.fixtures = ComparedBuildFiles.of(places.subList(0, main));
    this.current = ComparedBuildFiles.of(places.subList(main, places.size()));
    this.previous = ComparedBuildFiles.of(against);
  }

  private SolverClassLoader earlierClasses() throws IOException {
    return SolverClassLoader.earlier(
        libraries.earlier(), session.places, against, session.context.layout());
  }

  private SymbolicDecisionLoader load(SolverClassLoader classes) {
    List<Path> tests = session.places.subList(0, session.context.layout().classes().size() - 1);
    List<Path> code = Stream.concat(against.stream(), session.request.modules().stream()).toList();
    return session.load(classes, new ProjectSubclasses(classes, tests, code));
  }

  GoalResult run() throws IOException {
    List<Supplier<BuildComparison>> pending =
        session.decisions(known -> true).keySet().stream().map(this::compare).toList();
    List<BuildComparison> comparisons = pending.stream().map(Supplier::get).toList();
    session.stopWatchdog();
    return new CompareReport(session.context, comparisons).publish(session.warnings());
  }

  /** Defers the verdict, since a later decision may run code that this one does not reach. */
  private Supplier<BuildComparison> compare(SymbolicDecision decision) {
    Set<String> reached = fixtures.with(current).reachableFrom(decision);
    try {
      Object wiring = counterpart(decision, reached).logic().wiring();
      if (current.isTheSame(previous, reached, mainClasses)
          && !previous.extendsAnyOf(reached)
          && decision.logic().wiring().equals(wiring)
          && !libraries.differFor(reached)) {
        return () -> new BuildComparison(decision, Verdict.SAME_CODE, List.of(), List.of());
      }
    } catch (SubjectException e) {
      String why = "the earlier build cannot decide this: " + e.getMessage();
      var gap = new AnalysisGap(decision.name(), why);
      return () -> new BuildComparison(decision, Verdict.UNKNOWN, List.of(), List.of(gap));
    }
    Supplier<BuildComparison> asBuilt = solve(decision, earlier);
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
      return standInsOf(free).equals(standInsOf(decision)) ? null : solve(free, builds.earlier());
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
              load(earlierClasses()).withoutStubs());
    }
    return withoutStubs;
  }

  /** A stub may be the project's own logic, so a proof needs both. */
  private static BuildComparison together(BuildComparison asBuilt, BuildComparison free) {
    return free.verdict() == Verdict.DIFFERENT || asBuilt.verdict() == Verdict.EQUIVALENT
        ? free
        : asBuilt;
  }

  private SymbolicDecision counterpart(SymbolicDecision decision, Set<String> reached) {
    Class<?> owner = decision.logic().roots().get(0).getDeclaringClass();
    if (reached.stream().anyMatch(previous::has)) {
      SymbolicDecision other = session.counterpart(earlier, decision);
      if (loader.isEarlier(owner) || fixtures.has(ComparedBuildFiles.fileOf(owner))) {
        return other;
      }
    }
    throw new SubjectException("solvi.against has no class " + owner.getName());
  }

  private Supplier<BuildComparison> solve(SymbolicDecision declared, SymbolicDecisionLoader build) {
    RegionSplitter decomposer = session.decomposer();
    var differences = new DifferenceFinder(decomposer);
    RegionSet decomposition = decomposer.decompose(declared);
    SymbolicDecision decision = decomposition.decision();
    SymbolicDecision other = session.counterpart(build, decision);
    List<DifferenceFinder.Difference> changes = differences.between(decomposition, other);
    if (decision.domain().isTooNarrow()) { // for the earlier build
      return solve(decision.widened(), build);
    }
    return () -> {
      List<AnalysisGap> gaps =
          differences.gaps().isEmpty()
              ? UnreachedCodeGaps.between(decision, other)
              : differences.gaps();
      Verdict unchanged = gaps.isEmpty() ? Verdict.EQUIVALENT : Verdict.UNKNOWN;
      Verdict verdict = changes.isEmpty() ? unchanged : Verdict.DIFFERENT;
      return new BuildComparison(decision, verdict, changes, gaps);
    };
  }
}
