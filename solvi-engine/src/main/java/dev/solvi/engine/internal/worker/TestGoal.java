package dev.solvi.engine.internal.worker;

import dev.solvi.engine.internal.cases.CaseCorrector;
import dev.solvi.engine.internal.cases.CaseFileRunner;
import dev.solvi.engine.internal.cases.CaseListener;
import dev.solvi.engine.internal.cases.CaseReports;
import dev.solvi.engine.internal.cases.DecisionSaver;
import dev.solvi.engine.internal.cases.ResultSink;
import dev.solvi.engine.internal.corpus.CorpusReport;
import dev.solvi.engine.internal.explain.ExplainReport;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.fuzz.FuzzReport;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.report.RerunAdvice;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.run.GoalContext;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;

/** Runs the request's case files, from wherever earlier forks stopped, and writes the reports. */
final class TestGoal {
  private final ModuleLayout layout;
  private final Request.Test test;
  private final GoalContext context;

  TestGoal(GoalContext context, Request.Test test) {
    this.context = context;
    this.layout = context.layout();
    this.test = test;
  }

  GoalResult run() throws IOException {
    if (test.store() == null) {
      return run(CaseListener.NONE);
    }
    try (var saver = new DecisionSaver(test.store())) {
      return run(saver).after(new GoalResult.Line(GoalResult.Level.INFO, saver.toString()));
    }
  }

  /**
   * Makes the failing cases expect what the code gives, and runs them again to report what is left.
   */
  GoalResult correctAndRun() throws IOException {
    var corrector = new CaseCorrector();
    var runner =
        new CaseFileRunner(layout, context.loader(), test.subject(), test.filter(), corrector);
    var lines = new ArrayList<GoalResult.Line>();
    for (int i = 0; i < test.files().size(); i++) {
      Path file = test.files().get(i);
      runner.run(file, context.crashGuards().forFile(i), ResultSink.all());
      int corrected = corrector.rewrite(file);
      if (corrected > 0) {
        lines.add(
            new GoalResult.Line(
                GoalResult.Level.INFO,
                "Rewrote " + Text.count(corrected, "case") + " in " + layout.onConsole(file)));
      }
    }
    lines.add(
        new GoalResult.Line(
            GoalResult.Level.INFO,
            lines.isEmpty()
                ? "No expected answer needed rewriting."
                : "Review the changes before you commit them."));
    return run().after(lines.toArray(GoalResult.Line[]::new));
  }

  private GoalResult run(CaseListener listener) throws IOException {
    Path scratch = context.scratch();
    var files = new CaseReports(context, "test");
    var reports = new SearchingSink(context, test, result -> !result.ok(), files.sink());
    var runner =
        new CaseFileRunner(layout, context.loader(), test.subject(), test.filter(), listener);
    // A case whose decision has been saved must not be run, and saved, again.
    try (var journal = new ResultJournal(scratch.resolve("journal"), test.store() != null)) {
      runFrom(journal.replay(reports), ResultSink.all(journal, reports), runner);
    }
    CorpusReport corpora = CorpusChecks.run(context, test, runner.subjects());

    context.crashGuards().forVariants().enter(CrashGuard.IDLE);
    var fuzz = new FuzzReport(layout, RerunAdvice.of(context, "test"), reports.fuzz());
    if (!reports.explanations().isEmpty()) {
      ExplainReport.writeJson(layout, scratch, reports.explanations());
    }
    return reports.warned(files.publish(test.filter(), corpora, fuzz));
  }

  private void runFrom(ResultJournal.Bookmark mark, ResultSink sink, CaseFileRunner runner)
      throws IOException {
    context.crashGuards().resumeAfter(mark.cases());
    for (int i = mark.files(); i < test.files().size(); i++) {
      Path file = test.files().get(i);
      boolean resumed = i == mark.files() && mark.started();
      if (!resumed) {
        sink.start(file);
      }
      int reported = resumed ? mark.lastItem() : -1;
      sink.end(runner.run(file, index -> index > reported, context.crashGuards().forFile(i), sink));
    }
  }
}
