package dev.solvi.regions.internal.explore;

import dev.solvi.regions.internal.decision.ConcreteResult;
import dev.solvi.regions.internal.decision.SymbolicDecision;
import dev.solvi.regions.internal.decision.SymbolicRun;
import dev.solvi.regions.internal.machine.AnalysisGap;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Term;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A decision's regions, and the gaps that keep them from being complete.
 *
 * @param runs one for each path, including those outside the domain
 * @param unreachable empty unless the decomposition is complete
 */
public record RegionSet(
    SymbolicDecision decision,
    List<Region> regions,
    List<SymbolicRun> runs,
    List<AnalysisGap> gaps,
    List<Unreachable> unreachable) {
  /** A branch that no input takes. The condition is empty if it does not depend on the input. */
  public record Unreachable(String where, String condition) {}

  /** Returns the paths that are no region, since they need an untested null, NaN or the like. */
  public List<SymbolicRun> unlisted() {
    Set<List<Term>> listed = regions.stream().map(Region::conditions).collect(Collectors.toSet());
    return runs.stream()
        .filter(run -> run.isInDomain() && run.isUnusual() && !listed.contains(run.conditions()))
        .toList();
  }

  public Optional<Region> regionOf(Assignment input) {
    return regions.stream().filter(region -> region.contains(input)).findFirst();
  }

  /**
   * Whether a test of an example would pass every time. Behind a gap, the code may read the time,
   * keep state, or depend on the order of a set, which a replay in the same JVM does not show.
   */
  public boolean canTest(ConcreteRun example) {
    return repeats(example, UnaryOperator.identity());
  }

  /** Whether one would that expects of the writes only what is the same each time. */
  public boolean canTestTheResult(ConcreteRun example) {
    return repeats(example, ConcreteResult::withoutWrites);
  }

  private boolean repeats(ConcreteRun example, UnaryOperator<ConcreteResult> expected) {
    return example.isTestable()
        && (isComplete()
            || (!decision.follow(example.input(), null).seesSetOrder()
                && expected
                    .apply(example.result())
                    .agrees(expected.apply(decision.askWithOtherIds(example.query())))));
  }

  public RegionSet with(AnalysisGap gap) {
    List<AnalysisGap> all = Stream.concat(gaps.stream(), Stream.of(gap)).toList();
    return new RegionSet(decision, regions, runs, all, unreachable);
  }

  public boolean isComplete() {
    return gaps.isEmpty();
  }
}
