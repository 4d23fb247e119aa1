package dev.solvi.engine.internal.worker;

import dev.solvi.engine.internal.cases.CaseConsole;
import dev.solvi.engine.internal.cases.CaseFileRunner;
import dev.solvi.engine.internal.cases.CaseListener;
import dev.solvi.engine.internal.cases.CaseResult;
import dev.solvi.engine.internal.cases.FileResult;
import dev.solvi.engine.internal.cases.ResultSink;
import dev.solvi.engine.internal.explain.ExplainReport;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.report.RerunAdvice;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.run.GoalContext;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Explains the cases that a filter picks, or else those that fail. It does not gate. */
final class ExplainGoal {
  private ExplainGoal() {}

  static GoalResult run(GoalContext context, Request.Test test) throws IOException {
    ModuleLayout layout = context.layout();

    var console = new CaseConsole(layout, RerunAdvice.NONE);
    var obstacles = new CaseConsole(layout, RerunAdvice.NONE);
    var searches =
        new SearchingSink(
            context,
            test,
            result -> test.filter() != null || !result.ok(),
            ResultSink.all(console, obstaclesTo(obstacles)));
    var runner =
        new CaseFileRunner(
            layout, context.loader(), test.subject(), test.filter(), CaseListener.NONE);
    for (int i = 0; i < test.files().size(); i++) {
      searches.start(test.files().get(i));
      searches.end(runner.run(test.files().get(i), context.crashGuards().forFile(i), searches));
    }
    context.crashGuards().forVariants().enter(CrashGuard.IDLE);
    GoalResult cases = console.result(test.filter());
    if (cases.verdict() == GoalResult.Verdict.NOTHING
        || cases.verdict() == GoalResult.Verdict.UNMATCHED) {
      return cases;
    }
    int count = searches.explanations().size();
    String summary =
        (count == 0 && cases.verdict() == GoalResult.Verdict.PASSED
                ? "No case fails; to explain one that passes, name it in solvi.filter"
                : "Explained " + Text.count(count, "case"))
            + (searches.unexplained() == 0
                ? ""
                : ", and left out "
                    + Text.number(searches.unexplained())
                    + " more for solvi.explain")
            + " ("
            + cases.summary()
            + ")";
    GoalResult explained =
        ExplainReport.publish(layout, context.scratch(), searches.explanations(), summary);
    GoalResult.Line[] errors =
        obstacles.result(null).lines().stream()
            .filter(line -> line.level() == GoalResult.Level.ERROR)
            .toArray(GoalResult.Line[]::new);
    return searches.warned(
        count == 0 && errors.length > 0
            ? new GoalResult(GoalResult.Verdict.FAILED, summary, List.of(errors))
            : explained.after(errors));
  }

  /** Returns a sink that passes on broken files, and the cases that no search can start from. */
  private static ResultSink obstaclesTo(ResultSink sink) {
    return new ResultSink() {
      @Override
      public void start(Path file) throws IOException {
        sink.start(file);
      }

      @Override
      public void add(CaseResult result) throws IOException {
        if (result.isUndecided()) {
          sink.add(result);
        }
      }

      @Override
      public void end(FileResult result) throws IOException {
        sink.end(result);
      }
    };
  }
}
