package dev.solvi.engine.internal.diff;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.DiffSelection;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.run.GoalContext;
import java.io.IOException;

/** One diff: makes a pass over a baseline, and writes the reports or accepts the changes. */
public final class DiffGoal {
  static final GoalResult NO_SUBJECT =
      GoalResult.nothing("it has no catalog, and no case file or parameter names a subject");
  static final GoalResult NO_DECISION =
      GoalResult.nothing("no decision of the baseline is for one of its subjects");

  private DiffGoal() {}

  /** Runs the diff and writes its reports. */
  public static GoalResult run(GoalContext context, Request.Diff request) throws IOException {
    ModuleLayout layout = context.layout();
    var acceptances = new Acceptances(layout, request.reason());
    var setup = new DiffSetup(context, request);
    if (!setup.hasSubjects()) {
      return NO_SUBJECT;
    }
    try (var changes = new DiffJsonLines(acceptances.kinds(), context.scratch())) {
      boolean accepting = request.reason() != null;
      DiffPass pass =
          DiffPass.over(setup, acceptances.kinds(), accepting ? (item, change) -> {} : changes);
      GoalResult outcome = NO_DECISION;
      if (!pass.wasForOthers(request.onlyModule())) {
        DiffResult result = DiffGate.judge(setup, acceptances, pass);
        changes.publish(
            keys -> acceptances.acceptsAll(keys, pass.tally()),
            layout.results().resolve("diff.jsonl"));
        new DiffFiles(layout, context.scratch()).publish(result, suiteOf(request.selection()));
        outcome =
            accepting ? accept(layout, acceptances, pass.tally(), result) : DiffConsole.of(result);
      }
      return outcome.sharing(setup.claimed(), pass.leftToOthers(request.onlyModule()));
    }
  }

  private static String suiteOf(DiffSelection selection) {
    return selection.shards() == 1
        ? "baseline"
        : "shard-" + selection.shard() + "-of-" + selection.shards();
  }

  private static GoalResult accept(
      ModuleLayout layout, Acceptances acceptances, DiffTally tally, DiffResult result)
      throws IOException {
    GoalResult shown = DiffConsole.of(result);
    if (!result.faults().isEmpty()) {
      return new GoalResult(
          GoalResult.Verdict.BROKEN, "nothing was accepted: " + shown.summary(), shown.lines());
    }
    int entries = acceptances.save(tally);
    String path = layout.onConsole(layout.base().resolve(AcceptFile.NAME));
    String done =
        entries == 0
            ? "There is no new change to accept"
            : "Wrote "
                + Text.count(entries, "kind")
                + " of change to "
                + path
                + "; review it and commit it";
    return new GoalResult(
        shown.verdict(),
        result.ok() ? done : done + ". Decisions that could not be re-run cannot be accepted",
        shown.lines());
  }
}
