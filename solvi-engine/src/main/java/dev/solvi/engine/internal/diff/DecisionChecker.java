package dev.solvi.engine.internal.diff;

import dev.solvi.engine.internal.model.StackTraces;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.report.ValueDisclosure;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.internal.store.LedgerRow;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Examines one decision, as a pure function of it, so that any thread or shard finds the same. */
final class DecisionChecker {

  /** A finding, with what the chain check and the summary need of the row. */
  record Examined(Baseline.Item item, boolean intact, long time, CheckedDecision finding) {}

  static final long NO_TIME = Long.MIN_VALUE;

  private static final CheckedDecision FILTERED = new CheckedDecision.Filtered();
  private final Request.Diff request;
  private final DecisionFilters filters;
  private final Function<String, Optional<Decider>> claims;
  private final ValueDisclosure disclosure;
  private final ChangeDescriber describer;
  private final CrashGuard crashGuard;
  private final LoggedQuestions logged;
  private final UnansweredQuestions abstentions = new UnansweredQuestions();

  DecisionChecker(
      Request.Diff request,
      DecisionFilters filters,
      Function<String, Optional<Decider>> claims,
      LoggedQuestions logged,
      CrashGuard crashGuard) {
    this.logged = logged;
    this.request = request;
    this.filters = filters;
    this.claims = claims;
    this.disclosure = new ValueDisclosure(request.showValues());
    this.describer = new ChangeDescriber(disclosure);
    this.crashGuard = crashGuard;
  }

  Examined examine(int index, Baseline.Item item) {
    LedgerRow link = item.link();
    boolean intact = link == null || !request.gate().checkChain() || link.isIntact();
    long time = link == null ? NO_TIME : link.time();
    // By a store's own numbers, so that shards agree even if it grows or is purged between them.
    if (Math.floorMod(link == null ? index : link.sequence() - 1, request.selection().shards())
        != request.selection().shard() - 1) {
      return new Examined(item, intact, time, FILTERED);
    }
    CheckedDecision finding;
    try {
      Recorded recorded = item.reader().get();
      time =
          link == null && recorded.timed()
              ? recorded.response().trace().clock().toInstant().toEpochMilli()
              : time;
      finding = examine(index, item, recorded);
    } catch (RowException e) {
      finding = new CheckedDecision.Failed(e.reason(), disclosure.detail(e.detail()));
    } catch (DiffException e) {
      throw e;
    } catch (StackOverflowError | LinkageError | AssertionError | RuntimeException e) {
      var failure =
          new RowException(
              "re-running it threw " + e.getClass().getName(), StackTraces.describe(e));
      finding =
          new CheckedDecision.Failed(failure.getMessage(), disclosure.detail(failure.detail()));
    }
    return new Examined(item, intact, time, finding);
  }

  private CheckedDecision examine(int index, Baseline.Item item, Recorded recorded) {
    if (filters.byTime() && !recorded.timed()) {
      throw new RowException(
          "the decision has no time to filter by; set solvi.timePointer or solvi.timeColumn");
    }
    if (!filters.filter().matches(recorded.response())) {
      return FILTERED;
    }
    return rerun(index, recorded)
        .map(rerun -> describer.describe(item, rerun))
        .orElseGet(() -> new CheckedDecision.Unclaimed(recorded.response().trace().system()));
  }

  /**
   * Re-runs a decision whatever the filters say; nothing if no subject claims it.
   *
   * @throws RowException if it cannot be re-run
   */
  Optional<RerunDecision> rerun(int index, Recorded recorded) {
    if (recorded.response().answers().isEmpty()) {
      throw new RowException(
          "the decision has no answers to compare; make a baseline of the inputs with solvi:record");
    }
    Decider decider = claims.apply(recorded.response().trace().system()).orElse(null);
    if (decider == null) {
      return Optional.empty();
    }
    String crashCause = crashGuard.enter(index);
    if (crashCause != null) {
      throw new RowException("re-running it " + crashCause);
    }
    Decider.Attempt attempt = decider.rerun(recorded);
    abstentions.add(decider, attempt.after());
    // A catalog may have been asked only some of its questions, but a method answers all.
    if (!recorded.stored()
        && !attempt.newQuestions().isEmpty()
        && attempt.after().trace().steps().isEmpty()) {
      crashGuard.enter(CrashGuard.IDLE);
      List<String> omitted = attempt.newQuestions().stream().filter(logged::has).toList();
      crashGuard.enter(index);
      attempt = omitted.isEmpty() ? attempt : decider.rerun(recorded.withNulls(omitted));
    }
    List<String> ignored = request.gate().ignored();
    return Optional.of(
        new RerunDecision(
            decider, recorded, ignored.isEmpty() ? attempt : attempt.without(ignored)));
  }

  List<String> warnings() {
    return abstentions.warnings();
  }
}
