package dev.solvi.regions.internal.explore;

import static java.util.stream.Collectors.toCollection;

import dev.solvi.regions.internal.decision.Decision;
import dev.solvi.regions.internal.machine.Gap;
import dev.solvi.regions.internal.machine.Untried;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Two versions agree on all inputs if what differs never runs. That is no proof, but a gap. Ask
 * once all decisions have run, since one may come to the code that another misses.
 */
public final class Blindness {
  private static final String ADVICE =
      "; let a stub's answer depend on the input, add a case file with another \"instance\", or allow longer lists with solvi.maxItems";

  private Blindness() {}

  /** Returns the code that either build has never run, and that the other has otherwise. */
  public static List<Gap> between(Decision current, Decision earlier) {
    return Stream.concat(of(current, earlier).stream(), of(earlier, current).stream())
        .distinct()
        .toList();
  }

  /** Leaves out what only the mutant has not run, as that is often just what it changes. */
  public static Optional<Gap> toAMutant(Decision original, Decision mutated, String where) {
    return at(where, original).or(() -> of(original, mutated).stream().findFirst());
  }

  private static List<Gap> of(Decision version, Decision other) {
    List<List<String>> theirs =
        passages(other).stream()
            .map(Untried.Passage::spelling)
            .collect(toCollection(ArrayList::new));
    var gaps = new ArrayList<Gap>();
    for (Untried.Passage passage : passages(version)) {
      if (!theirs.remove(passage.spelling())) {
        gaps.add(new Gap(passage.where(), "this code differs, and no input came to it" + ADVICE));
      }
    }
    return gaps;
  }

  /** Returns a gap if a condition in a line went one way only, whatever the input. */
  private static Optional<Gap> at(String where, Decision decision) {
    return decision
        .untried()
        .filter(untried -> untried.settled().contains(where))
        .map(unused -> new Gap(where, "a condition here is the same for every input" + ADVICE));
  }

  private static List<Untried.Passage> passages(Decision decision) {
    return decision.untried().map(Untried::passages).orElse(List.of());
  }
}
