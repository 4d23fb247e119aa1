package dev.solvi.engine.internal.diff;

import dev.solvi.engine.internal.protocol.DiffLimits;
import dev.solvi.engine.internal.protocol.DiffSelection;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.report.ValueDisclosure;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.internal.diff.Transition;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.store.ChainVerifier;
import dev.solvi.internal.store.LedgerRow;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;

/** One pass over a baseline: has each decision examined, and judges the sum. */
final class DiffPass {
  /** Hears of each changed decision that is not accepted, in the baseline's order. */
  interface Listener {
    void changed(Baseline.Item item, CheckedDecision.Compared change) throws IOException;
  }

  private final Request.Diff request;
  private final DiffSetup rerunner;
  private final Acceptances acceptances;
  private final CrashGuard crashGuard;
  private final LongConsumer progress;
  private final DiffTally summary;
  private final ChainVerifier chain = new ChainVerifier();
  private long newest = DecisionChecker.NO_TIME;
  private boolean complete;

  DiffPass(
      Request.Diff request,
      DiffSetup rerunner,
      Acceptances acceptances,
      CrashGuard crashGuard,
      LongConsumer progress) {
    this.request = request;
    this.rerunner = rerunner;
    this.acceptances = acceptances;
    this.crashGuard = crashGuard;
    this.progress = progress;
    this.summary = new DiffTally(acceptances, request.onlyModule());
  }

  DiffResult run(Listener listener) throws IOException {
    DecisionChecker examiner = rerunner.examiner();
    try (Baseline baseline = rerunner.open(rerunner.filters())) {
      read(baseline, examiner, listener);
      long size = size();
      if (size == 0) {
        throw new DiffException(baseline.name() + " has no decisions");
      }
      return result(baseline, size, examiner.warnings());
    }
  }

  /** Whether all that was selected is for other modules to compare. */
  boolean wasForOthers() {
    return summary.selected() == 0 && !summary.unclaimed().isEmpty();
  }

  /** Returns an outcome with the systems that this module claimed, and those that it did not. */
  GoalResult sharedIn(GoalResult outcome) {
    return outcome.sharing(rerunner.claimed(), summary.unclaimed());
  }

  private void read(Baseline baseline, DecisionChecker examiner, Listener listener)
      throws IOException {
    try (var pipeline =
        new OrderedPipeline<>(baseline, request.threads(), crashGuard, examiner::examine)) {
      for (long count = 1; summary.selected() < request.selection().limit(); count++) {
        DecisionChecker.Examined next = pipeline.next();
        if (next == null) {
          complete = true;
          return;
        }
        LedgerRow link = next.item().link();
        if (link != null) {
          chain.add(link, next.intact());
        }
        newest = Math.max(newest, next.time());
        if (summary.add(next.item(), next.finding())) {
          listener.changed(next.item(), (CheckedDecision.Compared) next.finding());
        }
        progress.accept(count);
      }
    }
  }

  /** Counts the whole baseline as far as the gate cares, though only a part may have been read. */
  private long size() throws IOException {
    long read = summary.totals().read();
    long enough = Math.max(1, request.gate().minCount());
    if (read >= enough || (complete && !rerunner.filters().byTime())) {
      return read;
    }
    try (Baseline whole = rerunner.open(DecisionFilters.of(DiffSelection.ALL))) {
      return whole.count(enough);
    }
  }

  private DiffResult result(Baseline baseline, long size, List<String> ofTheDecisions)
      throws IOException {
    DiffResult.Totals totals = summary.totals();
    DiffLimits gate = request.gate();
    var warnings = new ArrayList<>(baseline.warnings());
    warnings.addAll(ofTheDecisions);
    boolean errorsTolerated = totals.isWithin(totals.errors(), gate.maxErrors());
    boolean compared = errorsTolerated && totals.selected() > totals.errors();
    warnings.addAll(
        acceptances.warnings(compared && request.selection().equals(DiffSelection.ALL)));
    if (baseline.isStore() && !gate.checkChain()) {
      warnings.add("The baseline's hash chain was not checked.");
    }
    List<DiffResult.Group> groups = summary.groups(new ValueDisclosure(request.showValues()));
    return new DiffResult(
        rerunner.shown(baseline.name()),
        newest == DecisionChecker.NO_TIME ? null : Instant.ofEpochMilli(newest),
        totals,
        groups,
        summary.obstacles(),
        summary.newQuestions(),
        faults(baseline, totals, size),
        warnings,
        advice(groups, totals),
        totals.isWithin(totals.changed(), gate.maxChanged()),
        errorsTolerated,
        request.showValues(),
        catalogs());
  }

  private List<DiffResult.Catalog> catalogs() {
    return rerunner.deciders().stream()
        .map(decider -> new DiffResult.Catalog(decider.name(), decider.parts()))
        .filter(catalog -> !catalog.parts().isEmpty())
        .toList();
  }

  private List<String> faults(Baseline baseline, DiffResult.Totals totals, long size)
      throws IOException {
    var faults = new ArrayList<String>();
    ChainVerifier.Break broken =
        request.gate().checkChain() ? chain.end(complete ? baseline.head() : null) : null;
    if (broken != null) {
      faults.add(
          "the baseline's hash chain is broken: "
              + broken.message()
              + "; to go on regardless, set -Dsolvi.checkChain=false");
    }
    if (totals.selected() == totals.errors()) {
      faults.add(
          totals.selected() == 0
              ? "no decision passes the filters, so nothing was compared"
                  + (request.selection().equals(DiffSelection.ALL)
                      ? "; evaluation traffic is left out without -Dsolvi.tag='*'"
                      : "")
              : "nothing was compared");
    }
    for (String question : summary.newQuestions()) {
      baseline.ignoredColumns().stream()
          .filter(
              column ->
                  Names.key(column).contains(Names.key(question))
                      || Names.nearest(column, List.of(question)) != null)
          .findFirst()
          .ifPresent(
              column ->
                  faults.add(
                      question
                          + " was not compared, and nothing reads the column "
                          + column
                          + "; rename the column, or list "
                          + question
                          + " in solvi.ignore"));
    }
    if (size < request.gate().minCount()) {
      boolean isSqlite =
          SourceSpec.formatOf(request.baseline().location()) == SourceSpec.Format.SQLITE;
      faults.add(
          "the baseline has "
              + Text.count(size, "decision")
              + ", and solvi.minCount asks for "
              + Text.number(request.gate().minCount())
              + (isSqlite ? ", so check that it was not copied without its -wal file" : ""));
    }
    return faults;
  }

  private List<String> advice(List<DiffResult.Group> groups, DiffResult.Totals totals) {
    var advice = new ArrayList<String>();
    if (request.against().isEmpty()
        && groups.stream()
            .anyMatch(
                group ->
                    group.reason() == null && group.kind().causes().contains(Decider.UNKNOWN))) {
      advice.add(
          "for the causes, name the build that made the baseline: -Dsolvi.against=<its version, jar or classes folder>");
    }
    if (groups.stream()
        .anyMatch(
            group -> group.reason() == null && group.kind().after().equals(Transition.NOT_ASKED))) {
      advice.add(
          "if a key that the code does not answer is no answer at all, list it in solvi.ignore");
    }
    if (totals.errors() > 0 && request.showValues().isEmpty()) {
      advice.add("for details, which may quote production data: -Dsolvi.showValues=true");
    }
    if (totals.changed() > 0) {
      advice.add("if intended: " + request.acceptCommand() + " -Dsolvi.reason='...'");
    }
    return advice;
  }
}
