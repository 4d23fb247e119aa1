package dev.solvi.regions.internal.trial;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.coverage.CoverageMonitor;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.time.ChanceHooks;
import dev.solvi.engine.internal.variant.VariantRun;
import dev.solvi.engine.internal.variant.VariantRunner;
import dev.solvi.engine.internal.variant.VariedInput;
import dev.solvi.engine.internal.vary.InputSpace;
import dev.solvi.engine.internal.vary.ObservedValues;
import dev.solvi.internal.json.Json;
import java.util.function.Supplier;

/** One input of which variants can be run. Each goes to both builds, so their states keep step. */
final class TrialInput {

  private final ProbedBuilds builds;
  private final boolean afresh;
  private final ProbedPair pair;
  private final VariedInput current;
  private final VariedInput earlier;

  /**
   * Runs the input once as it is.
   *
   * @param afresh whether each run gets new copies of the builds, as code that keeps state needs
   */
  TrialInput(
      ProbedBuilds builds, ProbedPair pair, Query query, ObservedValues examples, boolean afresh) {
    boolean nulls = Boolean.TRUE.equals(builds.request.space().allowNull());
    long steps = builds.request.effort().maxSteps();
    VariantRunner runner = builds.runner;
    Query theirs = pair.forTheEarlier(query);
    this.builds = builds;
    this.afresh = afresh;
    this.pair = pair;
    this.current =
        withTheSameIds(
            () -> new VariedInput(runner, pair.current(), query, examples, nulls, steps));
    this.earlier =
        withTheSameIds(
            () -> new VariedInput(runner, pair.earlier(), theirs, examples, nulls, steps));
  }

  private static <T> T withTheSameIds(Supplier<T> work) {
    return ChanceHooks.withRepeatedIds(0, work);
  }

  boolean runsAfresh() {
    return afresh;
  }

  InputSpace space() {
    return current.space();
  }

  TrialRun original() {
    return afresh
        ? run(current.state(), CoverageMonitor.Detail.BRANCHES)
        : joined(current.state(), current.original(), earlier.original());
  }

  TrialRun run(JsonNode state, CoverageMonitor.Detail detail) {
    ProbedPair copies = afresh ? builds.loadAfresh(pair) : pair;
    return joined(
        state,
        withTheSameIds(() -> current.runOn(copies.current(), state, detail)),
        withTheSameIds(() -> earlier.runOn(copies.earlier(), pair.forTheEarlier(state), detail)));
  }

  private TrialRun joined(JsonNode state, VariantRun own, VariantRun other) {
    Query query = current.query(state, own);
    if (!other.generated().isEmpty()) {
      ObjectNode given = Json.object().setAll((ObjectNode) query.given());
      other.generated().forEach(given::putIfAbsent);
      query = query.giving(given);
    }
    return new TrialRun(
        state,
        query,
        TrialRun.Side.of(own, pair.own().logic()),
        TrialRun.Side.of(other, pair.other().logic()));
  }
}
