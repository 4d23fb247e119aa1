package dev.solvi.regions.internal.goal;

import dev.solvi.engine.internal.classloading.EarlierClassPath;
import dev.solvi.engine.internal.protocol.EarlierBuildFiles;
import dev.solvi.engine.internal.solver.SolverClassLoader;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.engine.internal.vary.ProjectSubclasses;
import dev.solvi.regions.internal.decision.SymbolicDecision;
import dev.solvi.regions.internal.decision.SymbolicDecisionLoader;
import dev.solvi.regions.internal.machine.AnalysisGap;
import dev.solvi.regions.internal.trial.ProbedBuilds;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The earlier build beside the current one: its decisions, and whether their code is the same. */
final class ComparedBuilds {

  private final SolverSession session;
  private final SolverClassLoader loader;
  private final SymbolicDecisionLoader earlier;
  private final Path mainClasses;
  private final ComparedBuildFiles fixtures;
  private final ComparedBuildFiles current;
  private final ComparedBuildFiles previous;
  private final List<Path> against;
  private final ComparedLibraries libraries;

  ComparedBuilds(SolverSession session, EarlierBuildFiles build) throws IOException {
    List<Path> places = session.places;
    int main = session.context.layout().classes().size() - 1;
    this.session = session;
    this.against = build.classes();
    this.current = ComparedBuildFiles.of(places.subList(main, places.size()));
    this.libraries = ComparedLibraries.of(session.context, build, current);
    this.loader = earlierClasses();
    this.earlier = load(loader);
    this.mainClasses = places.get(main);
    this.fixtures = ComparedBuildFiles.of(places.subList(0, main));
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

  SymbolicDecisionLoader earlier() {
    return earlier;
  }

  /** Returns a copy of each build on which generated inputs can run. */
  ProbedBuilds probed() throws IOException {
    var build = new EarlierClassPath(against, session.context.layout());
    return new ProbedBuilds(session.context, session.request, libraries.earlier(), build);
  }

  /** Returns a further copy of the earlier build, with nothing set up yet. */
  SymbolicDecisionLoader earlierAgain() throws IOException {
    return load(earlierClasses());
  }

  /**
   * Whether nothing that a decision can reach has changed.
   *
   * @throws SubjectException if the earlier build lacks the decision or cannot set it up
   */
  boolean haveTheSameCode(SymbolicDecision decision) {
    Set<String> reached = fixtures.with(current).reachableFrom(decision);
    Object wiring = counterpart(decision, reached).logic().wiring();
    return current.isTheSame(previous, reached, mainClasses)
        && !previous.extendsAnyOf(reached)
        && fixtures.with(previous).reachableFrom(decision).stream().allMatch(reached::contains)
        && decision.logic().wiring().equals(wiring)
        && !libraries.differ();
  }

  /** Returns what the earlier build ran on, and a decision of it cannot be run on here. */
  List<AnalysisGap> gapsOf(SymbolicDecision decision) {
    ComparedBuildFiles all = fixtures.with(current);
    Set<String> reached = all.reachableFrom(decision);
    String why =
        "this resource has changed, and the earlier build never read its own; load it through a class of the project";
    return Stream.concat(
            libraries.gapsFor(reached).stream(),
            all.changedResourcesNamedIn(reached, previous).stream()
                .filter(resource -> !fixtures.has(resource) && !loader.wasAskedFor(resource))
                .map(resource -> new AnalysisGap(resource, why)))
        .toList();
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
}
