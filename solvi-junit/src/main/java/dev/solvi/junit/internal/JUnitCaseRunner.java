package dev.solvi.junit.internal;

import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.cases.CaseListener;
import dev.solvi.engine.internal.cases.CaseResult;
import dev.solvi.engine.internal.cases.CaseResultSink;
import dev.solvi.engine.internal.cases.FileResult;
import dev.solvi.engine.internal.compare.CaseVerdict;
import dev.solvi.engine.internal.corpus.CorpusChecker;
import dev.solvi.engine.internal.corpus.CorpusReport;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.fuzz.FuzzReport;
import dev.solvi.engine.internal.fuzz.FuzzResult;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.worker.CaseSession;
import dev.solvi.engine.internal.worker.LocalRun;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The parts of solvi's engine, put together as the test goal does. It tells JUnit of each case. */
final class JUnitCaseRunner implements CaseListener, CaseResultSink {
  private static final GoalResult NO_CASES =
      new GoalResult(GoalResult.Verdict.PASSED, "", List.of());

  private final Class<?> marker;
  private final TestEvents events;
  private final Set<Path> filesRun = new HashSet<>();
  private final LocalRun localRun;
  private final ModuleLayout layout;

  private final CaseSession session;
  private @Nullable SelectedCaseReporter current;
  private CaseTestFailures.@Nullable JudgedCase verdict;

  JUnitCaseRunner(MarkerNode marker, TestEvents events) {
    this.marker = marker.markerClass();
    this.events = events;
    this.localRun = requireNonNull(marker.localRun());

    this.layout = localRun.context().layout();
    Predicate<CaseResult> toExplain = result -> !result.ok() && testOf(result) != null;
    this.session = new CaseSession(localRun.context(), localRun.test(), this, toExplain, this);
  }

  ModuleLayout layout() {
    return layout;
  }

  FileResult run(SelectedCaseReporter run) throws IOException {
    current = run;
    filesRun.add(run.file());
    return session.run(run.file(), run::wants, run);
  }

  List<String> timeWarnings() {
    return session.timeWarnings();
  }

  GoalResult check(Path corpus) throws IOException {
    var corpora = new CorpusChecker(layout, session.subjects(), localRun.test().subject());
    return new CorpusReport(localRun.context(), List.of(corpora.check(corpus, CrashGuard.NONE)))
        .addTo(NO_CASES);
  }

  /** Fuzzing starts from the cases that can be run, so any that were not selected run first. */
  GoalResult fuzz(List<Path> files) throws IOException {
    for (Path file : files) {
      if (!filesRun.contains(file)) {
        run(new SelectedCaseReporter(file, List.of(), events, true));
      }
    }
    FuzzResult result = session.fuzz();
    if (result.runs() == 0 && result.ok()) {
      var line =
          new GoalResult.Line(GoalResult.Level.ERROR, "nothing was fuzzed, as no case can be run");
      return new GoalResult(GoalResult.Verdict.FAILED, "", List.of(line));
    }
    return session.withWarnings(
        new FuzzReport(layout, CaseTestFailures.rerunAdvice(marker), result).addTo(NO_CASES));
  }

  private @Nullable TestNode testOf(CaseResult result) {
    return requireNonNull(current).testOf(result);
  }

  @Override
  public void judged(Example theCase, CaseVerdict findings) {
    verdict = session.hides(theCase) ? null : new CaseTestFailures.JudgedCase(theCase, findings);
  }

  @Override
  public void add(CaseResult result) {
    TestNode leaf = testOf(result);
    if (leaf != null && result.ok()) {
      events.note(leaf, String.join("; ", result.notes()));
      events.pass(leaf);
    } else if (leaf != null) {
      Path file = requireNonNull(current).file();
      events.fail(leaf, CaseTestFailures.ofCase(layout, marker, file, result, verdict));
    }
    verdict = null;
  }
}
