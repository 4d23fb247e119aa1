package dev.solvi.regions.internal.induction;

import dev.solvi.regions.internal.decision.SymbolicDecision;
import dev.solvi.regions.internal.decision.SymbolicRun;
import dev.solvi.regions.internal.explore.AllPaths;
import dev.solvi.regions.internal.explore.RegionSet;
import dev.solvi.regions.internal.explore.RegionSplitter;
import dev.solvi.regions.internal.machine.Abstraction;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.term.Assignment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Shows that regions hold for lists of any length, if the code asks only for their sizes. */
public final class SizeOnlyRegions {
  private SizeOnlyRegions() {}

  /**
   * Returns the regions as complete if their only gaps are limits on lists, and without those the
   * code has the same paths and results. Otherwise it returns them as they are.
   */
  public static RegionSet completed(RegionSplitter decomposer, RegionSet regions) {
    SymbolicDecision bounded = regions.decision();
    if (regions.gaps().isEmpty()
        || !bounded.domain().lengths().gaps().containsAll(regions.gaps())) {
      return regions;
    }
    SymbolicDecision open = bounded.widened();
    var setup = new AbstractRun.Setup(open, open, new ProofStrategy());
    var latest = new ArrayDeque<AbstractRun>();
    List<String> unmatched =
        new ArrayList<>(regions.runs().stream().map(SizeOnlyRegions::textOf).toList());
    Function<SymbolicMachine, Abstraction> abstraction =
        machine -> {
          latest.addFirst(new AbstractRun(setup, machine, null));
          return latest.getFirst();
        };
    boolean same =
        new AllPaths(decomposer)
            .visit(
                input -> open.followAbstractly(input, List.of(), abstraction),
                List.of(),
                Assignment.seeds(),
                run -> latest.getFirst().invariants().isEmpty() && unmatched.remove(textOf(run)));
    open.forgetCoverage();
    if (!same
        || !unmatched.isEmpty()
        || open.domain().isTooNarrow()
        || !open.domain().boundsMet().isEmpty()) {
      return regions;
    }
    bounded.domain().liftListLimits();
    return RegionSplitter.withoutGaps(regions);
  }

  private static String textOf(SymbolicRun run) {
    return run.conditions() + " " + run.result();
  }
}
