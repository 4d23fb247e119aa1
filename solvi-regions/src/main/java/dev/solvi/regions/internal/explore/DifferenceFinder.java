package dev.solvi.regions.internal.explore;

import dev.solvi.engine.internal.report.Text;
import dev.solvi.regions.internal.decision.ConcreteResult;
import dev.solvi.regions.internal.decision.SymbolicDecision;
import dev.solvi.regions.internal.decision.SymbolicResult;
import dev.solvi.regions.internal.decision.SymbolicResultMatcher;
import dev.solvi.regions.internal.decision.SymbolicRun;
import dev.solvi.regions.internal.machine.AnalysisGap;
import dev.solvi.regions.internal.solve.Satisfiability;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Constraint;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.UsualConditions;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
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
  record Candidate(
      List<Term> conditions,
      List<Term> withoutImplied,
      Assignment input,
      SymbolicRun own,
      SymbolicRun other) {}

  private final RegionSplitter decomposer;
  private final Set<AnalysisGap> gaps = new LinkedHashSet<>();

  public DifferenceFinder(RegionSplitter decomposer) {
    this.decomposer = decomposer;
  }

  /** Returns the reasons why further differences may exist. */
  public List<AnalysisGap> gaps() {
    return List.copyOf(gaps);
  }

  /** Returns the differences, stopping once there are as many as regions are allowed. */
  public List<Difference> between(RegionSet own, SymbolicDecision other) {
    return between(own, other, change -> {});
  }

  /** Does the same, and tells a listener of each as soon as it is found. */
  public List<Difference> between(
      RegionSet own, SymbolicDecision other, Consumer<Difference> listener) {
    int limit = decomposer.maxRegions;
    gaps.addAll(own.gaps());
    var changes = new ArrayList<Difference>();
    var unusual = new ArrayList<Difference>();
    for (SymbolicRun run : own.runs()) {
      if (Math.max(changes.size(), unusual.size()) >= limit) {
        String count = Text.count(limit, "change");
        gap(other.name(), "the search ended after " + count + "; raise solvi.maxRegions");
        break;
      }
      if (!changes.isEmpty() && !gaps.isEmpty() && run.isUnusual()) {
        continue;
      }
      for (Difference change : changesIn(run, own.decision(), other)) {
        boolean isUnusual =
            UsualConditions.areMetUnusually(change.conditions(), change.example().input());
        if (isUnusual) {
          unusual.add(change);
        } else {
          listener.accept(change);
          changes.add(change);
        }
      }
    }
    List<Difference> further = changes.isEmpty() ? unusual : beyond(changes, unusual);
    further.forEach(listener);
    changes.addAll(further);

    List<Difference> byDefault = new ChangedDefaults(own, other, gaps).differences();
    byDefault.forEach(listener);
    changes.addAll(byDefault);
    gaps.addAll(other.domain().boundsMet());
    return changes;
  }

  /**
   * Returns the unusual changes that the printed conditions of the usual ones do not cover. With a
   * gap, those do not claim to cover all.
   */
  private List<Difference> beyond(List<Difference> usual, List<Difference> unusual) {
    if (!gaps.isEmpty()) {
      return List.of();
    }
    Term outside =
        Conditions.not(Conditions.any(usual.stream().map(DifferenceFinder::asPrinted).toList()));
    return unusual.stream()
        .filter(each -> !decomposer.refutes(each.conditions(), outside, each.example().input()))
        .toList();
  }

  private static Term asPrinted(Difference change) {
    return Conditions.all(
        change.conditions().stream()
            .filter(each -> !UsualConditions.goesWithoutSaying(each))
            .toList());
  }

  /** Returns the first difference that a test can show. Any other becomes a gap. */
  public Optional<Difference> firstTestable(RegionSet own, SymbolicDecision other) {
    gaps.addAll(own.gaps());
    for (SymbolicRun run : own.runs()) {
      for (Difference change : changesIn(run, own.decision(), other)) {
        if (own.canTest(change.example())) {
          return Optional.of(change);
        }
        gap(own.decision().name(), "they differ where the input is " + change.example().result());
      }
    }

    gaps.addAll(other.domain().boundsMet());
    List<Difference> byDefault = new ChangedDefaults(own, other, gaps).differences();
    if (!byDefault.isEmpty()) {
      gap(own.decision().name(), "they differ where a field of the input is left out");
    }
    return byDefault.stream().filter(change -> own.canTest(change.example())).findFirst();
  }

  private List<Difference> changesIn(
      SymbolicRun run, SymbolicDecision own, SymbolicDecision other) {
    if (run.result() == SymbolicResult.None.EXCLUDED) {
      return List.of();
    }
    var verifier = new DifferenceVerifier(decomposer, own, other, gaps);
    return within(run, run.conditions(), run.input(), input -> other.followBeside(run, input))
        .stream()
        .flatMap(candidate -> verifier.of(candidate).stream())
        .toList();
  }

  /** Explores the other version within conditions under which the first gives the run's result. */
  List<Candidate> within(
      SymbolicRun run,
      List<Term> conditions,
      Assignment start,
      Function<Assignment, SymbolicRun> other) {
    var explorer = new PathExplorer(decomposer, other, conditions, start);
    List<PathExplorer.Path> paths =
        Stream.generate(explorer::next)
            .takeWhile(Objects::nonNull)
            .limit(decomposer.maxRegions + 1L)
            .toList();
    gaps.addAll(explorer.gaps());
    if (paths.size() > decomposer.maxRegions) {
      gap(
          "the other version",
          "one region splits into more than " + decomposer.maxRegions + "; raise solvi.maxRegions");
    }
    var candidates = new ArrayList<Candidate>();
    for (PathExplorer.Path path : paths) {
      if (decomposer.budget().isOutOfTime()) {
        gaps.add(AnalysisGap.ofTheSearch(String.valueOf(decomposer.budget().limitMet())));
        break;
      }
      SymbolicResult result = path.run().result();
      boolean reordered = run.reorders(path.run());
      Term differ =
          reordered
                  || result == SymbolicResult.None.UNKNOWN
                  || run.result() == SymbolicResult.None.UNKNOWN
              ? Conditions.TRUE
              : SymbolicResultMatcher.differ(run.result(), result);
      List<Term> both = Stream.concat(conditions.stream(), path.withoutImplied().stream()).toList();
      Assignment near = path.run().input();
      Map<String, SymbolicResult.Change> effects = path.run().effects();
      if (!reordered
          && !decomposer.refutes(
              both, SymbolicResultMatcher.differ(run.effects(), effects), near)) {
        String why = "one version may leave %s and the other %s, which no answer shows";
        gap("the fields", why.formatted(run.effects().values(), effects.values()));
      }
      Satisfiability answer = decomposer.solve(both, differ, near);
      if (answer instanceof Satisfiability.Found found) {
        boolean always = decomposer.refutes(both, Conditions.not(differ), found.input());
        List<Term> all = RegionSplitter.with(both, differ);
        Assignment input = decomposer.simplifier.simplify(all, found.input());
        candidates.add(new Candidate(all, always ? both : all, input, run, path.run()));
      } else if (answer instanceof Satisfiability.Unknown unknown) {
        gap("the result", unknown.why() + " whether " + run.result() + " is always " + result);
      }
    }
    return candidates;
  }

  private void gap(String where, String why) {
    gaps.add(new AnalysisGap(where, why));
  }
}
