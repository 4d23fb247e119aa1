package dev.solvi.engine.internal.diff;

import dev.solvi.engine.internal.diff.where.DecisionProfile;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.source.Baseline;
import dev.solvi.engine.internal.source.BaselineReading;
import dev.solvi.internal.store.ChainVerifier;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one pass over a baseline, or over a slice of it, found. Threads check and tally a batch
 * each, and the tallies are merged.
 *
 * @param size how many decisions there are, though counted only as far as the gate cares
 * @param checkedThrough the number of the last decision, if a limit has ended the pass there
 */
record DiffPass(
    DiffTally tally, long size, BaselineReading reading, PassRemarks remarks, long checkedThrough) {
  /** Goes along with a pass. */
  interface Follower {
    /** Hears of each decision, in the baseline's order. */
    void add(DecisionChecker.Checked decision) throws IOException;

    /** Returns the profile of a compared decision if it needs that. Any thread may ask. */
    default @Nullable DecisionProfile profileIfNeeded(Example recorded) {
      return null;
    }

    /** Returns one that tells a listener of the changes. */
    static Follower telling(ChangeListener listener) {
      return decision -> decision.tell(listener);
    }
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
   * @throws GoalException if the baseline cannot be read
   */
  static DiffPass over(DiffSetup setup, AcceptedChanges accepted, Follower follower)
      throws IOException {
    Request.Diff request = setup.request();
    boolean alone = request.onlyModule();
    var checker = new DecisionChecker(setup, accepted);
    var tally = new DiffTally();
    try (Baseline baseline = setup.openForThePass();
        var pipeline =
            new BaselinePipeline<>(
                baseline,
                request.threads(),
                setup.crashGuard(),
                items ->
                    Batch.of(
                        items.stream().map(item -> checker.check(item, follower)).toList(),
                        Long.MAX_VALUE,
                        alone))) {
      long left = request.selection().limit();
      long last = Long.MIN_VALUE;
      for (Batch batch; left > 0 && (batch = pipeline.next()) != null; ) {
        Batch taken =
            batch.tally().selected(alone) < left ? batch : Batch.of(batch.decisions(), left, alone);
        left -= taken.tally().selected(alone);
        tally.merge(taken.tally());
        for (DecisionChecker.Checked decision : taken.decisions()) {
          follower.add(decision);
          last = decision.item().number();
        }
        setup.context().progress().accept(tally.read());
      }
      return new DiffPass(
          tally,
          sizeOf(setup, tally.read()),
          baseline.reading(),
          new PassRemarks(
              checker.notes.noted(), checker.hints.noted(), setup.omittedInputs().takenForNull()),
          left > 0 ? Long.MAX_VALUE : last);
    }
  }

  private static long sizeOf(DiffSetup setup, long read) throws IOException {
    long enough = Math.max(1, setup.request().limits().minCount());
    return read >= enough || setup.passLeavesNothingOut() ? read : setup.rescan().count(enough);
  }

  /** Throws a {@link GoalException} if the baseline has no decision at all. */
  void requireDecisions(DiffSetup setup) {
    if (size == 0) {
      throw new GoalException(setup.baselineName() + " has no decisions" + reading.whyEmpty());
    }
  }

  /** Returns the first break in the hash chain, if there is one. */
  ChainVerifier.@Nullable Break brokenChain() {
    ChainVerifier.Break link = reading.brokenChain();
    if (link != null && link.sequence() < tally.firstEdited && link.sequence() <= checkedThrough) {
      return link;
    }
    return tally.firstEdited == Long.MAX_VALUE
        ? null
        : ChainVerifier.Break.edited(tally.firstEdited);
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
