package dev.solvi.regions.internal.explore;

import static java.util.stream.Collectors.toCollection;

import dev.solvi.regions.internal.decision.SymbolicDecision;
import dev.solvi.regions.internal.machine.AnalysisGap;
import dev.solvi.regions.internal.machine.UnreachedCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Two versions agree on all inputs if what differs never runs. That is no proof, but a gap. Ask
 * once all decisions have run, since one may come to the code that another misses.
 */
public final class UnreachedCodeGaps {
  private static final String ADVICE =
      "; let a stub's answer depend on the input, add a case file with another \"instance\", or allow longer lists with solvi.maxItems";

  private UnreachedCodeGaps() {}

  /** Returns the code that either build has never run, and that the other has otherwise. */
  public static List<AnalysisGap> between(SymbolicDecision current, SymbolicDecision earlier) {
    return Stream.concat(of(current, earlier).stream(), of(earlier, current).stream())
        .distinct()
        .toList();
  }

  /** Leaves out what only the mutant has not run, as that is often just what it changes. */
  public static Optional<AnalysisGap> toAMutant(
      SymbolicDecision original, SymbolicDecision mutated, String where) {
    return at(where, original).or(() -> of(original, mutated).stream().findFirst());
  }

  private static List<AnalysisGap> of(SymbolicDecision version, SymbolicDecision other) {
    List<List<String>> theirs =
        blocks(other).stream()
            .map(UnreachedCode.Block::instructions)
            .collect(toCollection(ArrayList::new));
    var gaps = new ArrayList<AnalysisGap>();
    for (UnreachedCode.Block block : blocks(version)) {
      if (!theirs.remove(block.instructions())) {
        gaps.add(
            new AnalysisGap(block.where(), "this code differs, and no input came to it" + ADVICE));
      }
    }
    return gaps;
  }

  /** Returns a gap if a condition in a line went one way only, whatever the input. */
  private static Optional<AnalysisGap> at(String where, SymbolicDecision decision) {
    return decision
        .unreached()
        .filter(unreached -> unreached.constantConditions().contains(where))
        .map(
            unused ->
                new AnalysisGap(where, "a condition here is the same for every input" + ADVICE));
  }

  private static List<UnreachedCode.Block> blocks(SymbolicDecision decision) {
    return decision.unreached().map(UnreachedCode::blocks).orElse(List.of());
  }
}
