package dev.solvi.junit.internal;

import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.cases.CaseFileRunner;
import dev.solvi.engine.internal.cases.CaseListener;
import dev.solvi.engine.internal.cases.CaseResult;
import dev.solvi.engine.internal.cases.FileResult;
import dev.solvi.engine.internal.cases.ResultSink;
import dev.solvi.engine.internal.compare.CaseVerdict;
import dev.solvi.engine.internal.corpus.CorpusChecker;
import dev.solvi.engine.internal.corpus.CorpusReport;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.fuzz.FuzzReport;
import dev.solvi.engine.internal.fuzz.FuzzResult;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.worker.LocalRun;
import dev.solvi.engine.internal.worker.SearchingSink;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The parts of solvi's engine, put together as the test goal does. It tells JUnit of each case. */
final class Runner implements CaseListener, ResultSink {
  private static final GoalResult NO_CASES =
      new GoalResult(GoalResult.Verdict.PASSED, "", List.of());

  private final Class<?> marker;
  private final Events events;
  private final Set<Path> filesRun = new HashSet<>();
  private final LocalRun localRun;
  private final ModuleLayout layout;
  private final CaseFileRunner fileRunner;
  private final SearchingSink searches;
  private @Nullable FileRun current;
  private Failures.@Nullable Verdict verdict;

  Runner(MarkerNode marker, Events events) {
    this.marker = marker.markerClass();
    this.events = events;
    this.localRun = requireNonNull(marker.localRun());
    Request.Test test = localRun.test();
    this.layout = localRun.context().layout();
    this.fileRunner =
        new CaseFileRunner(
            layout, localRun.context().loader(), test.subject(), test.filter(), this);
    this.searches =
        new SearchingSink(
            localRun.context(), test, result -> !result.ok() && testOf(result) != null, this);
  }

  ModuleLayout layout() {
    return layout;
  }

  FileResult run(FileRun run) throws IOException {
    current = run;
    filesRun.add(run.file());
    searches.start(run.file());
    return fileRunner.run(run.file(), run::wants, run, searches);
  }

  GoalResult check(Path corpus) throws IOException {
    var corpora = new CorpusChecker(layout, fileRunner.subjects(), localRun.test().subject());
    return new CorpusReport(localRun.context(), List.of(corpora.check(corpus, CrashGuard.NONE)))
        .addTo(NO_CASES);
  }

  /** Fuzzing starts from the cases that can be run, so any that were not selected run first. */
  GoalResult fuzz(List<Path> files) throws IOException {
    for (Path file : files) {
      if (!filesRun.contains(file)) {
        run(new FileRun(file, List.of(), events, true));
      }
    }
    FuzzResult result = searches.fuzz();
    if (result.runs() == 0 && result.ok()) {
      var line =
          new GoalResult.Line(GoalResult.Level.ERROR, "nothing was fuzzed, as no case can be run");
      return new GoalResult(GoalResult.Verdict.FAILED, "", List.of(line));
    }
    return searches.warned(
        new FuzzReport(layout, Failures.stories(marker), result).addTo(NO_CASES));
  }

  private @Nullable Leaf testOf(CaseResult result) {
    return requireNonNull(current).testOf(result);
  }

  @Override
  public void judged(Example theCase, CaseVerdict findings) {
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
