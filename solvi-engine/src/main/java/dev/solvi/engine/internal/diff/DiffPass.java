package dev.solvi.engine.internal.diff;

import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.engine.internal.protocol.DiffSelection;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.source.Baseline;
import dev.solvi.internal.store.ChainVerifier;
import dev.solvi.internal.store.LedgerRow;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one pass over a baseline found. Threads check and tally a batch each, and the tallies are
 * merged.
 *
 * @param baseline its name as the console shows it
 * @param size how many decisions it has, though counted only as far as the gate cares
 * @param brokenChain null if the chain holds, or was not checked
 * @param reading how the baseline was read
 */
record DiffPass(
    DiffTally tally,
    GroupLocator locator,
    String baseline,
    long size,
    ChainVerifier.@Nullable Break brokenChain,
    List<String> ignoredColumns,
    DiffResult.Reading reading,
    List<String> warnings) {
  /** Hears of each changed decision, in the baseline's order. */
  interface Listener {
    void changed(Baseline.Item item, DecisionFinding.Compared change) throws IOException;
  }

  private record Batch(List<DecisionChecker.Checked> decisions, DiffTally tally) {
    /** Tallies decisions until so many are selected. */
    static Batch of(List<DecisionChecker.Checked> all, long limit, boolean onlyModule) {
      var tally = new DiffTally();
      int count = 0;
      while (count < all.size() && tally.selected(onlyModule) < limit) {
        tally.add(all.get(count++));
      }
      return new Batch(all.subList(0, count), tally);
    }
  }

  /**
   * Re-runs the selected decisions.
   *
   * @throws GoalException if the baseline is empty or cannot be read
   */
  static DiffPass over(DiffSetup setup, AcceptedChanges accepted, Listener... listeners)
      throws IOException {
    return over(setup, accepted, new GroupLocator(setup, false), listeners);
  }

  /** Does the same, and tells a locator of each decision. */
  static DiffPass over(
      DiffSetup setup, AcceptedChanges accepted, GroupLocator locator, Listener... listeners)
      throws IOException {
    Request.Diff request = setup.request();
    boolean alone = request.onlyModule();
    var checker = new DecisionChecker(setup, accepted);
    var tally = new DiffTally();
    var chain = new ChainVerifier();
    try (Baseline baseline = setup.open(setup.filters());
        var pipeline =
            new BaselinePipeline<>(
                baseline,
                request.threads(),
                setup.crashGuard(),
                items ->
                    Batch.of(
                        items.stream().map(item -> checker.checkAndProfile(item, locator)).toList(),
                        Long.MAX_VALUE,
                        alone))) {
      long left = request.selection().limit();
      for (Batch batch; left > 0 && (batch = pipeline.next()) != null; ) {
        Batch taken =
            batch.tally().selected(alone) < left ? batch : Batch.of(batch.decisions(), left, alone);
        left -= taken.tally().selected(alone);
        tally.merge(taken.tally());
        follow(taken.decisions(), chain, locator, listeners);
        setup.context().progress().accept(tally.read());
      }
      boolean complete = left > 0;
      long size = sizeOf(setup, tally.read(), complete);
      if (size == 0) {
        String why = baseline.whyEmpty();
        throw new GoalException(
            baseline.name() + " has no decisions" + (why.isEmpty() ? "" : ": " + why));
      }
      return new DiffPass(
          tally,
          locator,
          setup.shown(baseline.name()),
          size,
          request.limits().checkChain() ? firstBreak(chain, baseline, complete) : null,
          baseline.ignoredColumns(),
          new DiffResult.Reading(
              baseline.otherLines().count(),
              Stream.concat(baseline.notes().stream(), setup.omittedInputs().notes().stream())
                  .toList()),
          Stream.of(baseline.warnings(), checker.notes.warnings(), checker.hints.warnings())
              .flatMap(List::stream)
              .toList());
    }
  }

  private static ChainVerifier.@Nullable Break firstBreak(
      ChainVerifier chain, Baseline baseline, boolean complete) {
    String foreign = baseline.brokenChain();
    return foreign != null
        ? new ChainVerifier.Break(0, foreign)
        : chain.end(complete ? baseline.head() : null);
  }

  /** Does what has to be done in the baseline's order. */
  private static void follow(
      List<DecisionChecker.Checked> decisions,
      ChainVerifier chain,
      GroupLocator locator,
      Listener[] listeners)
      throws IOException {
    for (DecisionChecker.Checked checked : decisions) {
      LedgerRow link = checked.item().link();
      if (link != null) {
        chain.add(link, checked.intact());
      }
      locator.add(checked);
      if (checked.finding() instanceof DecisionFinding.Compared compared
          && !compared.changes().isEmpty()) {
        for (Listener listener : listeners) {
          listener.changed(checked.item(), compared);
        }
      }
    }
  }

  private static long sizeOf(DiffSetup setup, long read, boolean complete) throws IOException {
    long enough = Math.max(1, setup.request().limits().minCount());
    if (read >= enough || (complete && !setup.filters().byTime())) {
      return read;
    }
    try (Baseline whole = setup.open(DecisionFilters.of(DiffSelection.ALL))) {
      return whole.count(enough);
    }
  }

  /** Returns the systems that were left to other modules. */
  List<GoalResult.Share> leftToOthers(boolean onlyModule) {
    return onlyModule
        ? List.of()
        : tally.unclaimed.map((system, group) -> new GoalResult.Share(system, group.count));
  }

  /** Whether all that was selected is for other modules to compare. */
  boolean wasForOthers(boolean onlyModule) {
    return tally.selected(onlyModule) == 0 && tally.unclaimedCount > 0;
  }
}
