package dev.solvi.regions.internal.trial;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.coverage.CoverageMonitor;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.vary.Shrinker;
import dev.solvi.regions.internal.decision.ConcreteResult;
import dev.solvi.regions.internal.decision.SymbolicDecision;
import dev.solvi.regions.internal.explore.ConcreteRun;
import dev.solvi.regions.internal.explore.DifferenceFinder.Difference;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.trial.TrialRun.Ending;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Shrinks an input on which the probed copies differ, and makes sure that the builds do. */
final class TrialVerifier {

  private static final int REPEATS = 8;
  private static final int MAX_SHRINKING_RUNS = 400;
  private static final int MAX_COSTLY_RUNS = 12;

  private final ProbedPair pair;
  private final WrittenLimits limits;
  private final BooleanSupplier hasTime;

  TrialVerifier(ProbedPair pair, WrittenLimits limits, BooleanSupplier hasTime) {
    this.pair = pair;
    this.limits = limits;
    this.hasTime = hasTime;
  }

  boolean isCandidate(TrialRun run) {
    return run.differs() && limits.admit(run.query());
  }

  /** Returns nothing if the candidate came of chance, of earlier runs, or of the probes. */
  Optional<Difference> confirmed(TrialInput input, TrialRun found) {
    TrialRun small = repeats(input, found, 1) ? shrunk(input, found) : null;
    if (small == null || !repeats(input, small, small.has(Ending.UNBOUNDED) ? 1 : REPEATS)) {
      return Optional.empty();
    }
    Query query = small.query();
    var timeless = new Query(query.state(), query.questions(), null, query.given());
    if (input.runsAfresh()) { // the solver's copies may have been used, and so cannot repeat it
      boolean timed =
          pair.own().logic().takesAClock()
              || small.has(Ending.EXITED)
              || pair.own().ask(timeless) instanceof ConcreteResult.Failed;
      return small.has(Ending.UNBOUNDED)
          ? Optional.empty()
          : Optional.of(
              difference(
                  timed ? query : timeless, small.current().result(), small.earlier().result()));
    }
    if (!pair.own().logic().takesAClock()) {
      Optional<Difference> plain = onTheBuilds(small, timeless);
      if (plain.isPresent()) {
        return plain;
      }
    }
    return onTheBuilds(small, query);
  }

  private static boolean repeats(TrialInput input, TrialRun run, int times) {
    return IntStream.range(0, times)
        .allMatch(i -> input.run(run.state(), CoverageMonitor.Detail.BRANCHES).repeats(run));
  }

  /** The least value that uses up the steps or the stack depends on their size, not on the code. */
  private TrialRun shrunk(TrialInput input, TrialRun found) {
    boolean unbounded = found.has(Ending.UNBOUNDED);
    var differing = new HashMap<JsonNode, TrialRun>();
    int[] left = {unbounded || input.runsAfresh() ? MAX_COSTLY_RUNS : MAX_SHRINKING_RUNS};
    Predicate<JsonNode> stillDiffers =
        state -> {
          if (left[0]-- <= 0 || !hasTime.getAsBoolean()) {
            return false;
          }
          TrialRun run = input.run(state, CoverageMonitor.Detail.BRANCHES);
          if (isCandidate(run) && (unbounded || !run.has(Ending.UNBOUNDED))) {
            differing.put(state, run);
          }
          return differing.containsKey(state);
        };
    var shrinker = new Shrinker(input.space(), input.original().state(), stillDiffers);
    JsonNode state = found.state();
    return differing.getOrDefault(
        unbounded ? shrinker.fewestChanges(state) : shrinker.shrink(state), found);
  }

  private Optional<Difference> onTheBuilds(TrialRun run, Query query) {
    ConcreteResult own = replayed(pair.own(), query, run.current());
    ConcreteResult other = replayed(pair.other(), pair.forTheEarlier(query), run.earlier());
    return own == null || other == null
        ? Optional.empty()
        : Optional.of(difference(query, own, other));
  }

  private static Difference difference(Query query, ConcreteResult own, ConcreteResult other) {
    return new Difference(
        List.of(), List.of(), new ConcreteRun(Assignment.seeds(), query, own), other);
  }

  /** Returns null unless the build does what its probed copy did. */
  private static @Nullable ConcreteResult replayed(
      SymbolicDecision decision, Query query, TrialRun.Side probed) {
    if (probed.ending() == Ending.EXITED) {
      return probed.result(); // without its probes, the code would end this JVM
    }
    ConcreteResult result = decision.ask(query);
    boolean same =
        probed.ending() == Ending.UNBOUNDED
            ? result instanceof ConcreteResult.Failed failed && failed.endless()
            : result.agrees(probed.result());
    return same ? result : null;
  }
}
