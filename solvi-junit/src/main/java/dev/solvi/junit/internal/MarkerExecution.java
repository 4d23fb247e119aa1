package dev.solvi.junit.internal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.solvi.engine.internal.cases.FileResult;
import dev.solvi.engine.internal.live.LiveSession;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.vary.SlotLimits;
import dev.solvi.engine.internal.worker.LateEffects;
import dev.solvi.engine.internal.worker.LocalRun;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.EngineExecutionListener;
import org.junit.platform.engine.TestDescriptor;

/** Runs one marker's tests on the calling thread. Subjects are shared between its files. */
final class MarkerExecution {

  private final MarkerNode marker;
  private final TestEvents events;
  private @Nullable JUnitCaseRunner runner;
  private @Nullable LiveSession live;

  MarkerExecution(MarkerNode marker, EngineExecutionListener listener) {
    this.marker = marker;
    this.events = new TestEvents(listener);
  }

  void run() {
    LocalRun localRun = marker.localRun();
    try (var session = LiveSession.open(localRun != null && localRun.allowLive())) {
      live = session;
      runChildren();
    }
  }

  private void runChildren() {
    events.start(marker);
    for (TestDescriptor child : marker.getChildren()) {
      try {
        if (child instanceof FileNode file) {
          runFile(file);
        } else {
          runTest((TestNode) child);
        }
      } catch (SlotLimits.BadRange e) {
        events.failWhatIsLeft(
            child, new CaseTestFailures.SolviError(String.valueOf(e.getMessage()), null));
      } catch (IOException | RuntimeException | LinkageError e) {
        events.failWhatIsLeft(child, e);
      }
      if (child.isContainer()) {
        events.pass(child);
      }
    }
    if (runner != null) {
      runner.timeWarnings().forEach(warning -> events.note(marker, warning));
    }
    events.pass(marker);
  }

  private void runFile(FileNode node) throws IOException {
    events.start(node);
    List<TestNode> leaves = node.leaves();
    for (TestNode leaf : leaves) {
      runTest(leaf);
    }
    var run = new SelectedCaseReporter(node.file(), leaves, events, fuzzes());
    if (events.open(node).isEmpty()) {
      return;
    }
    FileResult result = runner().run(run);
    result.warnings().forEach(warning -> events.note(node, warning));
    if (!result.errors().isEmpty()) {
      String description = CaseTestFailures.ofFile(runner().layout(), node.file(), result.errors());
      String trace = result.stackTrace().stream().map(line -> "\n" + line).collect(joining());
      events.failWhatIsLeft(node, new CaseTestFailures.SolviError(description + trace, null));
    } else if (!events.open(node).isEmpty()) {
      events.failWhatIsLeft(
          node,
          new CaseTestFailures.SolviError(
              node.getDisplayName() + " has changed since its cases were listed; run it again",
              null));
    }
  }

  /** Runs any test but a case, which is run with its file. */
  private void runTest(TestNode leaf) throws IOException {
    TestNode.Work work = leaf.work();
    if (work instanceof TestNode.Broken broken) {
      events.fail(leaf, new CaseTestFailures.SolviError(broken.message(), null));
    } else if (work instanceof TestNode.Skipped skipped) {
      events.skip(leaf, skipped.reason());
    } else if (work instanceof TestNode.Corpus corpus) {
      events.start(leaf);
      report(leaf, runner().check(corpus.file()));
    } else if (work instanceof TestNode.Fuzzing fuzzing) {
      events.start(leaf);
      report(leaf, runner().fuzz(fuzzing.files()));
    }
  }

  private void report(TestNode leaf, GoalResult result) {
    GoalResult outcome = LateEffects.addTo(result, requireNonNull(live));
    events.note(leaf, CaseTestFailures.linesOf(outcome, GoalResult.Level.INFO));
    events.note(leaf, CaseTestFailures.linesOf(outcome, GoalResult.Level.WARN));
    if (outcome.verdict() == GoalResult.Verdict.PASSED) {
      events.pass(leaf);
    } else {
      events.fail(leaf, CaseTestFailures.of(outcome));
    }
  }

  private boolean fuzzes() {
    return marker.getChildren().stream()
        .anyMatch(
            child -> child instanceof TestNode leaf && leaf.work() instanceof TestNode.Fuzzing);
  }

  private JUnitCaseRunner runner() {
    if (runner == null) {
      runner = new JUnitCaseRunner(marker, events);
    }
    return runner;
  }
}
