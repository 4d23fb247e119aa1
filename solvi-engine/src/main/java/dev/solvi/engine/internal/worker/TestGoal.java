package dev.solvi.engine.internal.worker;

import dev.solvi.engine.internal.cases.Corrector;
import dev.solvi.engine.internal.cases.FileRunner;
import dev.solvi.engine.internal.cases.Saver;
import dev.solvi.engine.internal.cases.Witness;
import dev.solvi.engine.internal.protocol.Death;
import dev.solvi.engine.internal.protocol.Layout;
import dev.solvi.engine.internal.protocol.Outcome;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.report.ConsoleReport;
import dev.solvi.engine.internal.report.CorpusReport;
import dev.solvi.engine.internal.report.ExplainReport;
import dev.solvi.engine.internal.report.FuzzReport;
import dev.solvi.engine.internal.report.JsonReport;
import dev.solvi.engine.internal.report.ResultSink;
import dev.solvi.engine.internal.report.Stories;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.report.XmlReport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;

/** Runs the request's case files, from wherever earlier forks stopped, and writes the reports. */
final class TestGoal {
  private final Layout layout;
  private final Request.Test test;
  private final Searches.Setting setting;
  private final Deaths deaths;
  private final LongConsumer progress;

  TestGoal(Searches.Setting setting, Deaths deaths, LongConsumer progress) {
    this.layout = setting.layout();
    this.test = setting.test();
    this.setting = setting;
    this.deaths = deaths;
    this.progress = progress;
  }

  Outcome run(Path scratch) throws IOException {
    if (test.store() == null) {
      return run(scratch, Witness.NONE);
    }
    try (var saver = new Saver(test.store())) {
      return run(scratch, saver).after(new Outcome.Line(Outcome.Level.INFO, saver.toString()));
    }
  }

  /**
   * Makes the failing cases expect what the code gives, and runs them again to report what is left.
   */
  Outcome correctAndRun(Path scratch) throws IOException {
    var corrector = new Corrector();
    var runner = new FileRunner(layout, setting.loader(), test.subject(), test.filter(), corrector);
    var lines = new ArrayList<Outcome.Line>();
    for (int i = 0; i < test.files().size(); i++) {
      Path file = test.files().get(i);
      runner.run(file, deaths.forFile(i, -1), ResultSink.all());
      int corrected = corrector.rewrite(file);
      if (corrected > 0) {
        lines.add(
            new Outcome.Line(
                Outcome.Level.INFO,
                "Rewrote " + Text.count(corrected, "case") + " in " + layout.onConsole(file)));
      }
    }
    lines.add(
        new Outcome.Line(
            Outcome.Level.INFO,
            lines.isEmpty()
                ? "No expected answer needed rewriting."
                : "Review the changes before you commit them."));
    return run(scratch).after(lines.toArray(Outcome.Line[]::new));
  }

  private Outcome run(Path scratch, Witness witness) throws IOException {
    var stories = Stories.ofGoal("test", test.command(), layout);
    var console = new ConsoleReport(layout, stories);
    var json = new JsonReport(layout, scratch);
    var xml = new XmlReport(layout, stories, scratch);
    var reports = new Searches(setting, result -> !result.ok(), ResultSink.all(console, json, xml));
    var runner = new FileRunner(layout, setting.loader(), test.subject(), test.filter(), witness);
    // A case whose decision has been saved must not be run, and saved, again.
    try (var journal = new Journal(scratch.resolve("journal"), test.store() != null)) {
      runFrom(journal.replay(reports), ResultSink.all(journal, reports), runner);
    }
    CorpusReport corpora = CorpusChecks.run(setting, runner.subjects(), deaths::forCorpus);
    xml.add(corpora);
    setting.attendant().enter(Death.IDLE);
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

  private void runFrom(Journal.Bookmark mark, ResultSink sink, FileRunner runner)
      throws IOException {
    deaths.resumeAfter(mark.cases());
    for (int i = mark.files(); i < test.files().size(); i++) {
      Path file = test.files().get(i);
      boolean resumed = i == mark.files() && mark.started();
      if (!resumed) {
        sink.start(file);
      }
      sink.end(runner.run(file, deaths.forFile(i, resumed ? mark.lastItem() : -1), sink));
    }
  }
}
