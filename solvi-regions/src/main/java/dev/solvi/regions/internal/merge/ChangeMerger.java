package dev.solvi.regions.internal.merge;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.solvi.regions.internal.decision.SymbolicDecision;
import dev.solvi.regions.internal.decision.SymbolicRun;
import dev.solvi.regions.internal.explore.DifferenceFinder.Difference;
import dev.solvi.regions.internal.explore.RegionSplitter;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Constraint;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.TermNames;
import dev.solvi.regions.internal.term.Variable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Merges the regions in which two versions differ. If a short condition holds exactly there, that
 * is the result. Otherwise the regions are grouped by where the versions' paths part, and each
 * group is bounded on the inputs that decide there.
 */
public record ChangeMerger(RegionSplitter splitter, SymbolicDecision own, SymbolicDecision other) {

  /** More constraints than this for one edit are no longer read at a glance. */
  private static final int SHORT = 3;

  private static final int MAX_CONDITIONS = 6;

  /** Each problem of an exact cover has all the regions in it. */
  private static final int MAX_COVERED = 100;

  /** The first condition of each version's path that the other's lacks. */
  private record Parting(List<Term> conditions) {
    Set<Variable> variables() {
      return conditions.stream().flatMap(term -> term.variables().stream()).collect(toSet());
    }
  }

  private record Change(Difference difference, Conjunction conditions, Parting parting) {}

  /** A difference that no terms describe, as in a field that is left out, keeps its own words. */
  public ChangeSummary merge(List<Difference> differences) {
    List<Difference> regions =
        differences.stream().filter(each -> !each.conditions().isEmpty()).toList();
    ChangeSummary merged = regions.isEmpty() ? ChangeSummary.NONE : ofRegions(regions);
    if (regions.size() == differences.size()
        || (merged.conditions().isEmpty() && !regions.isEmpty())) {
      return merged;
    }
    Stream<ChangeSummary.Condition> others =
        differences.stream()
            .filter(each -> each.conditions().isEmpty())
            .map(each -> new ChangeSummary.Condition(each.constraints(), Map.of(), List.of(each)));
    return new ChangeSummary(
        Stream.concat(merged.conditions().stream(), others).toList(), false, null);
  }

  private ChangeSummary ofRegions(List<Difference> differences) {
    List<Change> changes =
        differences.stream()
            .map(each -> new Change(each, Conjunction.of(each.conditions()), parting(each)))
            .toList();
    List<Conjunction> bounds = bounds(changes);
    ChangeSummary bounded = summary(bounds, changes, false);
    if (changes.size() > MAX_COVERED) {
      return bounded;
    }
    boolean saysNothing = bounds.get(0).terms().isEmpty();
    List<ExactCover.Part> parts =
        changes.stream()
            .map(
                each -> new ExactCover.Part(each.conditions(), each.difference().example().input()))
            .toList();
    return new ExactCover(splitter.solver(), parts)
        .ofAtMost(saysNothing ? MAX_CONDITIONS : Math.max(SHORT, bounds.size()))
        .map(cover -> summary(cover, changes, true))
        .filter(
            exact -> saysNothing || size(exact) <= Math.max(size(bounded), SHORT * bounds.size()))
        .orElse(bounded);
  }

  private static int size(ChangeSummary summary) {
    return summary.conditions().stream().mapToInt(each -> each.constraints().size()).sum();
  }

  private Parting parting(Difference difference) {
    if (splitter.budget().isOutOfTime()) {
      return new Parting(List.of());
    }
    SymbolicRun run = own.follow(difference.example().input(), null);
    List<Term> ours = run.conditions();
    List<Term> theirs = other.followBeside(run, run.input()).conditions();
    return new Parting(Stream.concat(firstOf(ours, theirs), firstOf(theirs, ours)).toList());
  }

  private static Stream<Term> firstOf(List<Term> path, List<Term> lacking) {
    return path.stream().filter(term -> !lacking.contains(term)).limit(1);
  }

  /** Groups more coarsely until the conditions are few. None of them implies another. */
  private static List<Conjunction> bounds(List<Change> changes) {
    List<Function<Change, Object>> groupings =
        List.of(Change::parting, change -> change.parting().variables(), change -> "all");
    var bounds = new ArrayList<Conjunction>();
    for (Function<Change, Object> grouping : groupings) {
      bounds.clear();
      for (List<Change> group :
          changes.stream()
              .collect(groupingBy(grouping, LinkedHashMap::new, Collectors.toList()))
              .values()) {
        Conjunction bound = bound(group);
        if (bounds.stream().noneMatch(bound::implies)) {
          bounds.removeIf(earlier -> earlier.implies(bound));
          bounds.add(bound);
        }
      }
      if (bounds.size() <= MAX_CONDITIONS) {
        break;
      }
    }
    return bounds;
  }

  private static Conjunction bound(List<Change> group) {
    Conjunction hull = Conjunction.hull(group.stream().map(Change::conditions).toList());
    Conjunction deciding =
        hull.over(
            group.stream().flatMap(each -> each.parting().variables().stream()).collect(toSet()));
    return deciding.terms().isEmpty() ? hull : deciding;
  }

  private ChangeSummary summary(List<Conjunction> all, List<Change> changes, boolean exact) {
    var conditions = new ArrayList<ChangeSummary.Condition>();
    for (Conjunction each : all) {
      List<Difference> inside =
          changes.stream()
              .map(Change::difference)
              .filter(change -> change.example().input().satisfies(each.terms()))
              .toList();
      if (inside.isEmpty()) {
        return ChangeSummary.NONE;
      }
      Assignment example = inside.get(0).example().input();
      TermNames.Named<List<Constraint>> named =
          own.named(() -> splitter.constraints(each.terms(), example));
      conditions.add(new ChangeSummary.Condition(named.printed(), named.values(), inside));
    }
    return new ChangeSummary(conditions, exact, null);
  }
}
