package dev.solvi.engine.internal.worker;

import dev.solvi.engine.internal.cases.CaseConsole;
import dev.solvi.engine.internal.cases.CaseListener;
import dev.solvi.engine.internal.cases.CaseResult;
import dev.solvi.engine.internal.explain.ExplainReport;
import dev.solvi.engine.internal.explain.Explanation;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.report.RerunAdvice;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.run.GoalContext;
import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;

/** Explains the cases that a filter picks, or else those that fail. It does not gate. */
final class ExplainGoal {
  private ExplainGoal() {}

  static GoalResult run(GoalContext context, Request.Test test) throws IOException {
    // Other failures are shown by their explanations.
    var console =
        new CaseConsole(context.layout(), RerunAdvice.NONE).listing(CaseResult::isUndecided);
    Predicate<CaseResult> toExplain = result -> test.filter() != null || !result.ok();

    var session = new CaseSession(context, test, CaseListener.NONE, toExplain, console);
    session.runFiles();
    context.crashGuards().forVariants().enter(CrashGuard.IDLE);
    GoalResult cases = console.result(test.filter());
    if (cases.verdict() == GoalResult.Verdict.NOTHING
        || cases.verdict() == GoalResult.Verdict.UNMATCHED) {
      return cases;
    }
    int count = session.explanations().size();
    String summary =
        (count == 0 && cases.verdict() == GoalResult.Verdict.PASSED
                ? "No case fails; to explain one that passes, name it in solvi.filter"
                : Explanation.summary(session.explanations(), "case"))
            + (session.unexplained() == 0
                ? ""
                : ", and left out "
                    + Text.number(session.unexplained())
                    + " more for solvi.explain")
            + " ("
            + cases.summary()
            + ")";
    GoalResult explained =
        new ExplainReport(context, session.explanations()).publish(summary, session.shownValues());
    List<GoalResult.Line> errors =
        cases.lines().stream().filter(line -> line.level() == GoalResult.Level.ERROR).toList();
    return session.withWarnings(
        count == 0 && !errors.isEmpty()
            ? new GoalResult(GoalResult.Verdict.FAILED, summary, errors)
            : explained.after(errors.toArray(GoalResult.Line[]::new)));
  }
}
