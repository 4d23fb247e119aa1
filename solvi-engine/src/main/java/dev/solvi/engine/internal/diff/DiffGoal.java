package dev.solvi.engine.internal.diff;

import dev.solvi.engine.internal.diff.logic.LogicDigest;
import dev.solvi.engine.internal.diff.where.WhereSurvey;
import dev.solvi.engine.internal.protocol.AcceptSettings;
import dev.solvi.engine.internal.protocol.DiffSelection;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.run.GoalContext;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One diff: makes a pass over a baseline, and writes the reports or accepts the changes. */
public final class DiffGoal {
  public static final GoalResult NO_SUBJECT =
      GoalResult.nothing("it has no catalog, and no case file or parameter names a subject");
  static final GoalResult NO_DECISION =
      GoalResult.nothing("no decision of the baseline is for one of its subjects");

  private DiffGoal() {}

  /** Tells, without the baseline, whether a diff would end as {@link #NO_SUBJECT}. */
  public static boolean isForOtherModules(GoalContext context, Request.Diff request) {
    return !request.onlyModule()
        && new SystemResolver(context, request.target(), context.newSubjects(), subject -> {})
            .isEmpty();
  }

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
    var reports = new DiffReports(setup);
    var objections = new AcceptanceReport(acceptances, setup.context().commands());
    try (var survey = new WhereSurvey(setup.context().scratch())) {
      var profiling =
          new LazyProfiling(setup, survey, reports.and(update == null ? objections : update));
      if (update != null) {
        profiling.locator().giveUp();
      }
      DiffPass pass = DiffPass.over(setup, update == null ? acceptances : update, profiling);
      pass.requireDecisions(setup);
      if (acceptances.verify(pass.tally().filtered == 0)) {
        reports.discard();
        return run(setup, acceptances, update); // the pass has accepted too much
      } else if (pass.wasForOthers(setup.request().onlyModule())) {
        return reports.completed(NO_DECISION, pass);
      }
      DiffResult result =
          DiffGate.judge(
              setup,
              pass,
              DiffFigures.of(setup, pass.tally(), profiling.locator()),
              UnmatchedName.after(setup, pass.tally()),
              update == null ? objections::objections : all -> AcceptanceObjections.NONE);
      reports.publish(result, pass.tally(), profiling.locator());
      return reports.completed(
          update == null
              ? DiffConsole.of(result)
              : new AcceptGoal(setup, acceptances.file(), update).finish(result),
          pass);
    }
  }
}
