package dev.solvi.engine.internal.worker;

import dev.solvi.engine.internal.cases.CaseCorrector;
import dev.solvi.engine.internal.cases.CaseFileRunner;
import dev.solvi.engine.internal.cases.CaseListener;
import dev.solvi.engine.internal.cases.DecisionSaver;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.report.ConsoleReport;
import dev.solvi.engine.internal.report.CorpusReport;
import dev.solvi.engine.internal.report.ExplainReport;
import dev.solvi.engine.internal.report.FailureText;
import dev.solvi.engine.internal.report.FuzzReport;
import dev.solvi.engine.internal.report.JsonReport;
import dev.solvi.engine.internal.report.ResultSink;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.report.XmlReport;
import dev.solvi.engine.internal.run.CrashGuard;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;

/** Runs the request's case files, from wherever earlier forks stopped, and writes the reports. */
final class TestGoal {
  private final ModuleLayout layout;
  private final Request.Test test;
  private final SearchingSink.Setting setting;
  private final CrashHistory deaths;
  private final LongConsumer progress;

  TestGoal(SearchingSink.Setting setting, CrashHistory deaths, LongConsumer progress) {
    this.layout = setting.layout();
    this.test = setting.test();
    this.setting = setting;
    this.deaths = deaths;
    this.progress = progress;
  }

  GoalResult run(Path scratch) throws IOException {
    if (test.store() == null) {
      return run(scratch, CaseListener.NONE);
    }
    try (var saver = new DecisionSaver(test.store())) {
      return run(scratch, saver)
          .after(new GoalResult.Line(GoalResult.Level.INFO, saver.toString()));
    }
  }

  /**
   * Makes the failing cases expect what the code gives, and runs them again to report what is left.
   */
  GoalResult correctAndRun(Path scratch) throws IOException {
    var corrector = new CaseCorrector();
    var runner =
        new CaseFileRunner(layout, setting.loader(), test.subject(), test.filter(), corrector);
    var lines = new ArrayList<GoalResult.Line>();
    for (int i = 0; i < test.files().size(); i++) {
      Path file = test.files().get(i);
      runner.run(file, deaths.forFile(i), ResultSink.all());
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
    return run(scratch).after(lines.toArray(GoalResult.Line[]::new));
  }

  private GoalResult run(Path scratch, CaseListener witness) throws IOException {
    var stories = FailureText.ofGoal("test", test.command(), layout);
    var console = new ConsoleReport(layout, stories);
    var json = new JsonReport(layout, scratch);
    var xml = new XmlReport(layout, stories, scratch);
    var reports =
        new SearchingSink(setting, result -> !result.ok(), ResultSink.all(console, json, xml));
    var runner =
        new CaseFileRunner(layout, setting.loader(), test.subject(), test.filter(), witness);
    // A case whose decision has been saved must not be run, and saved, again.
    try (var journal = new ResultJournal(scratch.resolve("journal"), test.store() != null)) {
      runFrom(journal.replay(reports), ResultSink.all(journal, reports), runner);
    }
    CorpusReport corpora = CorpusChecks.run(setting, runner.subjects(), deaths::forFile);
    xml.add(corpora);
    setting.crashGuard().enter(CrashGuard.IDLE);
    var fuzz = new FuzzReport(layout, stories, reports.fuzz(progress));
    xml.add(fuzz);
    json.publish(fuzz, corpora);
    if (!reports.explanations().isEmpty()) {
      ExplainReport.writeJson(layout, scratch, reports.explanations());
    }
    return reports
        .warned(fuzz.addTo(corpora.addTo(console.outcome(test.filter()))))
        .sharing(List.of(), console.skipped());
  }

  private void runFrom(ResultJournal.Bookmark mark, ResultSink sink, CaseFileRunner runner)
      throws IOException {
    deaths.resumeAfter(mark.cases());
    for (int i = mark.files(); i < test.files().size(); i++) {
      Path file = test.files().get(i);
      boolean resumed = i == mark.files() && mark.started();
      if (!resumed) {
        sink.start(file);
      }
      int reported = resumed ? mark.lastItem() : -1;
      sink.end(runner.run(file, index -> index > reported, deaths.forFile(i), sink));
    }
  }
}
