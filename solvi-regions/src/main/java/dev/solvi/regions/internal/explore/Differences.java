package dev.solvi.regions.internal.explore;

import dev.solvi.engine.internal.report.Text;
import dev.solvi.regions.internal.decision.Actual;
import dev.solvi.regions.internal.decision.Decision;
import dev.solvi.regions.internal.decision.Result;
import dev.solvi.regions.internal.decision.Results;
import dev.solvi.regions.internal.decision.Run;
import dev.solvi.regions.internal.machine.Gap;
import dev.solvi.regions.internal.solve.Answer;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Conditions;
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
public final class Differences {
  /** Inputs on which the two differ alike, and one that was replayed on both. */
  public record Change(
      List<Term> conditions, List<String> constraints, Example example, Actual other) {}

  /** A path of each version, and an input on both for which their results differ. */
  record Candidate(List<Term> conditions, List<Term> essentials, Assignment input) {}

  private final Decomposer decomposer;
  private final Set<Gap> gaps = new LinkedHashSet<>();

  public Differences(Decomposer decomposer) {
    this.decomposer = decomposer;
  }

  /** Returns what keeps the changes found so far from being all. */
  public List<Gap> gaps() {
    return List.copyOf(gaps);
  }

  /** Returns the changes up to a number of them. */
  public List<Change> between(Decomposition own, Decision other, int limit) {
    gaps.addAll(own.gaps());
    var changes = new ArrayList<Change>();
    for (Run run : own.runs()) {
      if (changes.size() >= limit) {
        gaps.add(
            new Gap(
                other.logic().name(),
                "the search ended after "
                    + Text.count(limit, "change")
                    + "; raise solvi.maxRegions"));
        break;
      }
      changes.addAll(changesIn(run, own.decision(), other));
    }

    return changes;
  }

  /**
   * Returns the first change of a kind. One of another kind is a gap, since the two are not the
   * same then.
   */
  public Optional<Change> first(Decomposition own, Decision other, Predicate<Change> wanted) {
    gaps.addAll(own.gaps());
    for (Run run : own.runs()) {
      for (Change change : changesIn(run, own.decision(), other)) {
        if (wanted.test(change)) {
          return Optional.of(change);
        }
        gaps.add(
            new Gap(
                own.decision().logic().name(),
                "they differ where the input is " + change.example().actual()));
      }
    }

    return Optional.empty();
  }

  private List<Change> changesIn(Run run, Decision own, Decision other) {
    return run.result() == Result.None.EXCLUDED
        ? List.of()
        : within(run, run.conditions(), run.input(), input -> other.follow(input, null)).stream()
            .flatMap(candidate -> new Replay(decomposer, own, other, gaps).of(candidate).stream())
            .toList();
  }

  /** Explores the other version within conditions under which the first gives the run's result. */
  List<Candidate> within(
      Run run, List<Term> conditions, Assignment start, Function<Assignment, Run> other) {
    var explorer = new Explorer(other, decomposer.solver, conditions, start, decomposer.failures);
    List<Explorer.Path> paths =
        Stream.generate(explorer::next)
            .takeWhile(Optional::isPresent)
            .limit(decomposer.maxRegions + 1L)
            .map(Optional::orElseThrow)
            .toList();
    gaps.addAll(explorer.gaps());
    if (paths.size() > decomposer.maxRegions) {
      gaps.add(
          new Gap(
              "the other version",
              "one region splits into more than "
                  + decomposer.maxRegions
                  + "; raise solvi.maxRegions"));
    }
    var candidates = new ArrayList<Candidate>();
    for (Explorer.Path path : paths) {
      Result result = path.run().result();
      Term differ =
          result == Result.None.UNKNOWN || run.result() == Result.None.UNKNOWN
              ? Conditions.TRUE
              : Results.differ(run.result(), result);
      List<Term> both = Stream.concat(conditions.stream(), path.essentials().stream()).toList();
      Result effects = path.run().effects();
      if (!(solve(both, Results.differ(run.effects(), effects), path.run().input())
          instanceof Answer.Impossible)) {
        gaps.add(
            new Gap(
                "the fields",
                "one version may leave "
                    + run.effects()
                    + " and the other "
                    + effects
                    + ", which no answer shows"));
      }
      Answer answer = solve(both, differ, path.run().input());
      if (answer instanceof Answer.Found found) {
        boolean always =
            solve(both, Conditions.not(differ), found.input()) instanceof Answer.Impossible;
        List<Term> all = Decomposer.with(both, differ);
        candidates.add(
            new Candidate(
                all, always ? both : all, decomposer.polisher.polish(all, found.input())));
      } else if (answer instanceof Answer.Unknown unknown) {
        gaps.add(
            new Gap(
                "the result", unknown.why() + " whether " + run.result() + " is always " + result));
      }
    }
    return candidates;
  }

  private Answer solve(List<Term> conditions, Term more, Assignment near) {
    return more.equals(Conditions.FALSE)
        ? new Answer.Impossible()
        : decomposer.solver.solve(Decomposer.with(conditions, more), near);
  }
}
