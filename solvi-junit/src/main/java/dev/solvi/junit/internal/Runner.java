package dev.solvi.junit.internal;

import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.casefile.Case;
import dev.solvi.engine.internal.casefile.Judge;
import dev.solvi.engine.internal.cases.FileRunner;
import dev.solvi.engine.internal.cases.Witness;
import dev.solvi.engine.internal.protocol.Attendant;
import dev.solvi.engine.internal.protocol.Layout;
import dev.solvi.engine.internal.protocol.Outcome;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.report.CaseResult;
import dev.solvi.engine.internal.report.CorpusReport;
import dev.solvi.engine.internal.report.FileResult;
import dev.solvi.engine.internal.report.FuzzReport;
import dev.solvi.engine.internal.report.FuzzResult;
import dev.solvi.engine.internal.report.ResultSink;
import dev.solvi.engine.internal.stability.Corpora;
import dev.solvi.engine.internal.worker.Searches;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The parts of solvi's engine, put together as the test goal does. It tells JUnit of each case. */
final class Runner implements Witness, ResultSink {
  private static final Outcome NO_CASES = new Outcome(Outcome.Verdict.PASSED, "", List.of());

  private final Class<?> marker;
  private final Events events;
  private final Set<Path> filesRun = new HashSet<>();
  private final Searches.Setting setting;
  private final Layout layout;
  private final FileRunner fileRunner;
  private final Searches searches;
  private @Nullable FileRun current;
  private Failures.@Nullable Verdict verdict;

  Runner(MarkerNode marker, Events events) {
    this.marker = marker.markerClass();
    this.events = events;
    this.setting = requireNonNull(marker.setting());
    Request.Test test = setting.test();
    this.layout = setting.layout();
    this.fileRunner = new FileRunner(layout, setting.loader(), test.subject(), test.filter(), this);
    this.searches = new Searches(setting, result -> !result.ok() && testOf(result) != null, this);
  }

  Layout layout() {
    return layout;
  }

  FileResult run(FileRun run) throws IOException {
    current = run;
    filesRun.add(run.file());
    searches.start(run.file());
    return fileRunner.run(run.file(), run, searches);
  }

  Outcome check(Path corpus) throws IOException {
    var corpora = new Corpora(layout, fileRunner.subjects(), setting.test().subject());
    return new CorpusReport(layout, "", List.of(corpora.check(corpus, Attendant.NONE)))
        .addTo(NO_CASES);
  }

  /** Fuzzing starts from the cases that can be run, so any that were not selected run first. */
  Outcome fuzz(List<Path> files) throws IOException {
    for (Path file : files) {
      if (!filesRun.contains(file)) {
        run(new FileRun(file, List.of(), events, true));
      }
    }
    FuzzResult result = searches.fuzz(runs -> {});
    if (result.runs() == 0 && result.ok()) {
      var line = new Outcome.Line(Outcome.Level.ERROR, "nothing was fuzzed, as no case can be run");
      return new Outcome(Outcome.Verdict.FAILED, "", List.of(line));
    }
    return searches.warned(
        new FuzzReport(layout, Failures.stories(marker), result).addTo(NO_CASES));
  }

  private @Nullable Leaf testOf(CaseResult result) {
    return requireNonNull(current).testOf(result);
  }

  @Override
  public void judged(Case theCase, Judge.Findings findings) {
    verdict = new Failures.Verdict(theCase, findings);
  }

  @Override
  public void start(Path file) {}

  @Override
  public void add(CaseResult result) {
    Leaf leaf = testOf(result);
    if (leaf != null && result.ok()) {
      events.note(leaf, String.join("; ", result.notes()));
      events.pass(leaf);
    } else if (leaf != null) {
      Path file = requireNonNull(current).file();
      events.fail(leaf, Failures.ofCase(layout, marker, file, result, verdict));
    }
    verdict = null;
  }

  @Override
  public void end(FileResult result) {}
}
