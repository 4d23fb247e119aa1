package dev.solvi.regions.internal.explore;

import static java.util.stream.Collectors.toCollection;

import dev.solvi.regions.internal.decision.SymbolicDecision;
import dev.solvi.regions.internal.machine.AnalysisGap;
import dev.solvi.regions.internal.machine.UninterpretedCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Reports code that differs between two versions but that no input reached: the versions agree on
 * every input, yet are not proved equivalent. Call it after all decisions have run, since one may
 * reach what another does not.
 */
public final class UnreachedCodeGaps {
  private static final String ADVICE =
      "; let a stub's answer depend on the input, or add a case file with another \"instance\"";

  private UnreachedCodeGaps() {}

  /** Returns a gap for each unreached block of one build that the other lacks. */
  public static List<AnalysisGap> between(SymbolicDecision current, SymbolicDecision earlier) {
    return Stream.concat(of(current, earlier).stream(), of(earlier, current).stream())
        .distinct()
        .toList();
  }

  /**
   * Returns a gap that hides a mutant. Code that only the mutant leaves unreached is ignored, as
   * that is often the mutation's effect.
   */
  public static Optional<AnalysisGap> toAMutant(
      SymbolicDecision original, SymbolicDecision mutated, String where) {
    return original.unreached().constantConditions().contains(where)
        ? Optional.of(
            new AnalysisGap(where, "a condition here is the same for every input" + ADVICE))
        : of(original, mutated).stream().findFirst();
  }

  private static List<AnalysisGap> of(SymbolicDecision version, SymbolicDecision other) {
    List<List<String>> theirs =
        other.unreached().blocks().stream()
            .map(UninterpretedCode.Block::instructions)
            .collect(toCollection(ArrayList::new));
    var gaps = new ArrayList<AnalysisGap>();
    for (UninterpretedCode.Block block : version.unreached().blocks()) {
      if (!theirs.remove(block.instructions())) {
        gaps.add(
            new AnalysisGap(block.where(), "this code differs, and no input came to it" + ADVICE));
      }
    }
    return gaps;
  }
}
