package dev.solvi.regions.internal.explore;

import dev.solvi.engine.internal.report.Text;
import dev.solvi.regions.internal.decision.ConcreteResult;
import dev.solvi.regions.internal.decision.ResultMatcher;
import dev.solvi.regions.internal.decision.SymbolicDecision;
import dev.solvi.regions.internal.decision.SymbolicResult;
import dev.solvi.regions.internal.decision.SymbolicRun;
import dev.solvi.regions.internal.machine.AnalysisGap;
import dev.solvi.regions.internal.solve.SolverResult;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Constraint;
import dev.solvi.regions.internal.term.Term;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Finds the inputs on which another version of a decision gives another result. It explores that
 * version inside each path of the first, and solves for results that differ.
 */
public final class DifferenceFinder {
  /** A region in which the versions differ, with an example that was executed on both. */
  public record Difference(
      List<Term> conditions,
      List<Constraint> constraints,
      ConcreteRun example,
      ConcreteResult other) {}

  /** A path of each version, and an input on both for which their results differ. */
  record Candidate(List<Term> conditions, List<Term> withoutImplied, Assignment input) {}

  private final Decomposer decomposer;
  private final Set<AnalysisGap> gaps = new LinkedHashSet<>();

  public DifferenceFinder(Decomposer decomposer) {
    this.decomposer = decomposer;
  }

  /** Returns the reasons why further differences may exist. */
  public List<AnalysisGap> gaps() {
    return List.copyOf(gaps);
  }

  /** Returns the differences, stopping once a limit is reached. */
  public List<Difference> between(Decomposition own, SymbolicDecision other, int limit) {
    gaps.addAll(own.gaps());
    var changes = new ArrayList<Difference>();
    for (SymbolicRun run : own.runs()) {
      if (changes.size() >= limit) {
        gap(
            other.name(),
            "the search ended after " + Text.count(limit, "change") + "; raise solvi.maxRegions");
        break;
      }
      changes.addAll(changesIn(run, own.decision(), other));
    }

    return changes;
  }

  /**
   * Returns the first wanted difference. An unwanted one becomes a gap, as it rules out
   * equivalence.
   */
  public Optional<Difference> first(
      Decomposition own, SymbolicDecision other, Predicate<Difference> wanted) {
    gaps.addAll(own.gaps());
    for (SymbolicRun run : own.runs()) {
      for (Difference change : changesIn(run, own.decision(), other)) {
        if (wanted.test(change)) {
          return Optional.of(change);
        }
        gap(own.decision().name(), "they differ where the input is " + change.example().result());
      }
    }

    return Optional.empty();
  }

  private List<Difference> changesIn(
      SymbolicRun run, SymbolicDecision own, SymbolicDecision other) {
    return run.result() == SymbolicResult.None.EXCLUDED
        ? List.of()
        : within(run, run.conditions(), run.input(), input -> other.follow(input, null)).stream()
            .flatMap(
                candidate ->
                    new DifferenceVerifier(decomposer, own, other, gaps).of(candidate).stream())
            .toList();
  }

  /** Explores the other version within conditions under which the first gives the run's result. */
  List<Candidate> within(
      SymbolicRun run,
      List<Term> conditions,
      Assignment start,
      Function<Assignment, SymbolicRun> other) {
    var explorer =
        new PathExplorer(other, decomposer.solver, conditions, start, decomposer.failures);
    List<PathExplorer.Path> paths =
        Stream.generate(explorer::next)
            .takeWhile(Optional::isPresent)
            .limit(decomposer.maxRegions + 1L)
            .map(Optional::orElseThrow)
            .toList();
    gaps.addAll(explorer.gaps());
    if (paths.size() > decomposer.maxRegions) {
      gap(
          "the other version",
          "one region splits into more than " + decomposer.maxRegions + "; raise solvi.maxRegions");
    }
    var candidates = new ArrayList<Candidate>();
    for (PathExplorer.Path path : paths) {
      SymbolicResult result = path.run().result();
      Term differ =
          result == SymbolicResult.None.UNKNOWN || run.result() == SymbolicResult.None.UNKNOWN
              ? Conditions.TRUE
              : ResultMatcher.differ(run.result(), result);
      List<Term> both = Stream.concat(conditions.stream(), path.withoutImplied().stream()).toList();
      SymbolicResult effects = path.run().effects();
      if (!(solve(both, ResultMatcher.differ(run.effects(), effects), path.run().input())
          instanceof SolverResult.Impossible)) {
        String why = "one version may leave %s and the other %s, which no answer shows";
        gap("the fields", why.formatted(run.effects(), effects));
      }
      SolverResult answer = solve(both, differ, path.run().input());
      if (answer instanceof SolverResult.Found found) {
        boolean always =
            solve(both, Conditions.not(differ), found.input()) instanceof SolverResult.Impossible;
        List<Term> all = Decomposer.with(both, differ);
        candidates.add(
            new Candidate(
                all, always ? both : all, decomposer.simplifier.simplify(all, found.input())));
      } else if (answer instanceof SolverResult.Unknown unknown) {
        gap("the result", unknown.why() + " whether " + run.result() + " is always " + result);
      }
    }
    return candidates;
  }

  private SolverResult solve(List<Term> conditions, Term more, Assignment near) {
    return more.equals(Conditions.FALSE)
        ? new SolverResult.Impossible()
        : decomposer.solver.solve(Decomposer.with(conditions, more), near);
  }

  private void gap(String where, String why) {
    gaps.add(new AnalysisGap(where, why));
  }
}
