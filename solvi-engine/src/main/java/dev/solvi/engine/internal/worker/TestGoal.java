package dev.solvi.engine.internal.worker;

import dev.solvi.engine.internal.cases.Corrector;
import dev.solvi.engine.internal.cases.FileRunner;
import dev.solvi.engine.internal.cases.Saver;
import dev.solvi.engine.internal.cases.Supervisor;
import dev.solvi.engine.internal.cases.Witness;
import dev.solvi.engine.internal.protocol.Death;
import dev.solvi.engine.internal.protocol.Exchange;
import dev.solvi.engine.internal.protocol.Layout;
import dev.solvi.engine.internal.protocol.Outcome;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.report.ConsoleReport;
import dev.solvi.engine.internal.report.JsonReport;
import dev.solvi.engine.internal.report.ResultSink;
import dev.solvi.engine.internal.report.Stories;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.report.XmlReport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs the request's case files, from wherever earlier forks stopped, and writes the reports. */
final class TestGoal {
  private final Layout layout;
  private final Request.Test test;
  private final Watchdog watchdog;
  private final List<Death> deaths;
  private long done;

  TestGoal(Layout layout, Request.Test test, Watchdog watchdog, List<Death> deaths) {
    this.layout = layout;
    this.test = test;
    this.watchdog = watchdog;
    this.deaths = deaths;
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
    var runner =
        new FileRunner(
            layout, ClassLoader.getSystemClassLoader(), test.subject(), test.filter(), corrector);
    var lines = new ArrayList<Outcome.Line>();
    for (int i = 0; i < test.files().size(); i++) {
      Path file = test.files().get(i);
      runner.run(file, new FileSupervisor(i, -1), ResultSink.all());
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
    var stories = new Stories(test.command());
    var console = new ConsoleReport(layout, stories);
    var json = new JsonReport(layout, scratch);
    ResultSink reports = ResultSink.all(console, json, new XmlReport(layout, stories, scratch));
    // A case whose decision has been saved must not be run, and saved, again.
    try (var journal = new Journal(scratch.resolve("journal"), test.store() != null)) {
      runFrom(journal.replay(reports), ResultSink.all(journal, reports), witness);
    }
    watchdog.enter(0, Death.IDLE);
    json.publish();
    return console.outcome(test.filter());
  }

  private void runFrom(Journal.Bookmark mark, ResultSink sink, Witness witness) throws IOException {
    done = mark.cases();
    var runner =
        new FileRunner(
            layout, ClassLoader.getSystemClassLoader(), test.subject(), test.filter(), witness);
    for (int i = mark.files(); i < test.files().size(); i++) {
      Path file = test.files().get(i);
      boolean resumed = i == mark.files() && mark.started();
      if (!resumed) {
        sink.start(file);
      }
      sink.end(runner.run(file, new FileSupervisor(i, resumed ? mark.lastItem() : -1), sink));
    }
  }

  private final class FileSupervisor implements Supervisor {
    private final int file;
    private final int lastReported;

    FileSupervisor(int file, int lastReported) {
      this.file = file;
      this.lastReported = lastReported;
    }

    @Override
    public boolean isReported(int item) {
      return item <= lastReported;
    }

    @Override
    public @Nullable String enter(int item) {
      boolean loading = item == Death.LOADING;
      watchdog.enter(file, item);
      if (!loading) {
        watchdog.progress(done++);
      }
      for (Death death : deaths) {
        if (death.file() == file && death.item() == item) {
          return (loading ? "reading the file or setting up its subject " : "") + death.cause();
        }
      }
      return deaths.size() >= Exchange.MAX_DEATHS && isPastTheLastDeath(item)
          ? "not run: the JVM has already died " + deaths.size() + " times"
          : null;
    }

    private boolean isPastTheLastDeath(int item) {
      Death last = deaths.get(deaths.size() - 1);
      return file > last.file() || (file == last.file() && item > last.item());
    }
  }
}
