package dev.solvi.engine.internal.diff;

import dev.solvi.engine.internal.diff.logic.LogicDigest;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.AcceptSettings;
import dev.solvi.engine.internal.protocol.DiffSelection;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.run.GoalContext;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One diff: makes a pass over a baseline, and writes the reports or accepts the changes. */
public final class DiffGoal {
  static final GoalResult NO_SUBJECT =
      GoalResult.nothing("it has no catalog, and no case file or parameter names a subject");
  static final GoalResult NO_DECISION =
      GoalResult.nothing("no decision of the baseline is for one of its subjects");

  private DiffGoal() {}

  /** Runs the diff and writes its reports. */
  public static GoalResult run(GoalContext context, Request.Diff request) throws IOException {
    AcceptFile file = AcceptFile.read(context.layout());
    var setup = new DiffSetup(context, request);
    if (!setup.hasSubjects()) {
      return NO_SUBJECT;
    }
    var logic = new LogicDigest(context.layout(), request);
    var acceptances = new Acceptances(setup, file, logic);
    AcceptSettings settings = request.accept();
    if (settings != null || !request.selection().equals(DiffSelection.ALL)) {
      acceptances.verify(false);
    }
    return run(
        setup,
        acceptances,
        settings == null ? null : new AcceptFileUpdate(setup, settings, logic, acceptances));
  }

  private static GoalResult run(
      DiffSetup setup, Acceptances acceptances, @Nullable AcceptFileUpdate update)
      throws IOException {
    try (var locator = new GroupLocator(setup, true)) {
      return run(setup, acceptances, update, locator);
    }
  }

  private static GoalResult run(
      DiffSetup setup,
      Acceptances acceptances,
      @Nullable AcceptFileUpdate update,
      GroupLocator locator)
      throws IOException {
    GoalContext context = setup.context();
    Request.Diff request = setup.request();
    ModuleLayout layout = context.layout();
    var report = new AcceptanceReport(acceptances, context.commands());
    var changes = new DiffJsonLines(context.scratch());
    var csv = new DiffCsv(context.scratch(), request.showValues());
    var versions = new ChangedVersionTally();
    var shown = new ShownValues(!request.showValues().isEmpty());
    DiffPass pass =
        update == null
            ? DiffPass.over(setup, acceptances, locator, changes, csv, report, versions, shown)
            : DiffPass.over(setup, update, changes, csv, update, shown);
    if (acceptances.verify(pass.tally().filtered == 0)) {
      changes.discard();
      csv.discard();
      return run(setup, acceptances, update); // the pass has accepted too much
    }
    GoalResult outcome = NO_DECISION;
    if (!pass.wasForOthers(request.onlyModule())) {
      DiffResult result =
          DiffGate.judge(
              setup,
              pass,
              DiffFigures.of(setup, pass),
              update == null ? report::objections : all -> AcceptanceObjections.NONE);
      changes.publish(layout.results().resolve("diff.jsonl"));
      csv.publish(layout.results().resolve("diff.csv"));
      new DiffFiles(layout, context.scratch())
          .publish(result, shown.json(result, pass), suiteOf(request.selection()));
      outcome =
          update == null
              ? DiffConsole.of(result)
              : new AcceptGoal(setup, acceptances.file(), update).finish(result);
    }
    return outcome
        .withChangesIn(versions.commonest())
        .sharing(setup.claimed(), pass.leftToOthers(request.onlyModule()));
  }

  private static String suiteOf(DiffSelection selection) {
    return selection.shards() == 1
        ? "baseline"
        : "shard-" + selection.shard() + "-of-" + selection.shards();
  }
}
