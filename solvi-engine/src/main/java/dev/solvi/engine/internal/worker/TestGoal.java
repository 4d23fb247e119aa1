package dev.solvi.engine.internal.worker;

import dev.solvi.engine.internal.cases.CaseDecisionSaver;
import dev.solvi.engine.internal.cases.CaseFileUpdater;
import dev.solvi.engine.internal.cases.CaseListener;
import dev.solvi.engine.internal.cases.CaseReports;
import dev.solvi.engine.internal.cases.UnmatchedRules;
import dev.solvi.engine.internal.corpus.CorpusReport;
import dev.solvi.engine.internal.explain.ExplainReport;
import dev.solvi.engine.internal.fuzz.FuzzReport;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.report.ConsoleLines;
import dev.solvi.engine.internal.report.RerunAdvice;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.run.GoalContext;
import dev.solvi.engine.internal.source.casefile.UnwritableFormatException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Runs the request's case files, from wherever earlier forks stopped, and writes the reports. */
final class TestGoal {
  private TestGoal() {}

  static GoalResult run(GoalContext context, Request.Test test) throws IOException {
    if (test.store() == null) {
      return run(context, test, CaseListener.NONE);
    }
    try (var saver = new CaseDecisionSaver(test.store())) {
      GoalResult result = run(context, test, saver);
      return new ConsoleLines().info(saver.toString()).before(result);
    }
  }

  private static GoalResult run(GoalContext context, Request.Test test, CaseListener listener)
      throws IOException {
    var reports = new CaseReports(context, "test");
    Path journalFile = context.scratch().resolve("journal");
    var rules = new UnmatchedRules(listener, test.filter() == null && !Files.exists(journalFile));
    var session = new CaseSession(context, test, rules, result -> !result.ok(), reports.sink());
    // A case whose decision has been saved must not be run, and saved, again.
    try (var journal = new ResultJournal(journalFile, test.store() != null)) {
      session.runFiles(journal);
    }
    CorpusReport corpora = session.checkCorpora();
    var fuzz = new FuzzReport(context.layout(), RerunAdvice.of(context, "test"), session.fuzz());
    if (!session.explanations().isEmpty()) {
      new ExplainReport(context, session.explanations())
          .writeJson(List.of(), session.shownValues());
    }
    return session.withWarnings(reports.publish(test.filter(), rules, corpora, fuzz));
  }

  /** Makes the failing cases expect what the code gives, and runs them again to report the rest. */
  static GoalResult correctAndRun(GoalContext context, Request.Test test) throws IOException {
    var corrector = new CaseFileUpdater();
    var session = new CaseSession(context, test, corrector, result -> false, result -> {});
    var console = new ConsoleLines();
    for (int i = 0; i < test.files().size(); i++) {
      Path file = test.files().get(i);
      session.run(file, index -> true, context.crashGuards().forFile(i));
      String path = context.layout().onConsole(file);
      try {
        int count = corrector.rewrite(file);
        if (count > 0) {
          console.info("Rewrote " + Text.count(count, "case") + " in " + path);
        }
      } catch (UnwritableFormatException e) {
        console.warn(path + " was left as it is: " + e.getMessage());
      }
    }
    console.info(
        console.lines().isEmpty()
            ? "No expected answer needed rewriting."
            : "Review the changes before you commit them.");
    return console.before(run(context, test));
  }
}
