package dev.solvi.junit.internal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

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
import dev.solvi.engine.internal.vary.Limits;
import dev.solvi.engine.internal.worker.Searches;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.EngineExecutionListener;
import org.junit.platform.engine.TestDescriptor;

/** Runs one marker's tests on the calling thread. Subjects are shared between its files. */
final class Execution {
  private static final Outcome NO_CASES = new Outcome(Outcome.Verdict.PASSED, "", List.of());

  private final MarkerNode marker;
  private final Events events;
  private final Set<Path> filesRun = new HashSet<>();
  private @Nullable Engine engine;

  Execution(MarkerNode marker, EngineExecutionListener listener) {
    this.marker = marker;
    this.events = new Events(listener);
  }

  void run() {
    events.start(marker);
    for (TestDescriptor child : marker.getChildren()) {
      try {
        if (child instanceof FileNode file) {
          runFile(file);
        } else {
          runTest((Leaf) child);
        }
      } catch (Limits.BadRange e) {
        events.failWhatIsLeft(child, new Failures.SolviError(String.valueOf(e.getMessage()), null));
      } catch (IOException | RuntimeException | LinkageError e) {
        events.failWhatIsLeft(child, e);
      }
      if (child.isContainer()) {
        events.pass(child);
      }
    }
    events.pass(marker);
  }

  private void runFile(FileNode node) throws IOException {
    events.start(node);
    List<Leaf> leaves = node.leaves();
    for (Leaf leaf : leaves) {
      runTest(leaf);
    }
    var run = new FileRun(node.file(), leaves, events, fuzzes());
    if (events.open(node).isEmpty()) {
      return;
    }
    FileResult result = engine().run(run);
    result.warnings().forEach(warning -> events.note(node, warning));
    if (!result.errors().isEmpty()) {
      String story = Failures.ofFile(engine().layout, node.file(), result.errors());
      String trace = result.stackTrace().stream().map(line -> "\n" + line).collect(joining());
      events.failWhatIsLeft(node, new Failures.SolviError(story + trace, null));
    } else if (!events.open(node).isEmpty()) {
      events.failWhatIsLeft(
          node,
          new Failures.SolviError(
              node.getDisplayName() + " has changed since its cases were listed; run it again",
              null));
    }
  }

  /** Runs any test but a case, which is run with its file. */
  private void runTest(Leaf leaf) throws IOException {
    Leaf.Work work = leaf.work();
    if (work instanceof Leaf.Broken broken) {
      events.fail(leaf, new Failures.SolviError(broken.message(), null));
    } else if (work instanceof Leaf.Skipped skipped) {
      events.skip(leaf, skipped.reason());
    } else if (work instanceof Leaf.Corpus corpus) {
      events.start(leaf);
      report(leaf, engine().check(corpus.file()));
    } else if (work instanceof Leaf.Fuzzing fuzzing) {
      events.start(leaf);
      report(leaf, engine().fuzz(fuzzing.files()));
    }
  }

  private void report(Leaf leaf, Outcome outcome) {
    events.note(leaf, Failures.linesOf(outcome, Outcome.Level.INFO));
    events.note(leaf, Failures.linesOf(outcome, Outcome.Level.WARN));
    if (outcome.verdict() == Outcome.Verdict.PASSED) {
      events.pass(leaf);
    } else {
      events.fail(leaf, Failures.of(outcome));
    }
  }

  private boolean fuzzes() {
    return marker.getChildren().stream()
        .anyMatch(child -> child instanceof Leaf leaf && leaf.work() instanceof Leaf.Fuzzing);
  }

  private Engine engine() {
    if (engine == null) {
      engine = new Engine(requireNonNull(marker.setting()));
    }
    return engine;
  }

  /** The parts of solvi's engine, put together as the test goal does. */
  private final class Engine implements Witness, ResultSink {
    private final Searches.Setting setting;
    private final Layout layout;
    private final FileRunner runner;
    private final Searches searches;
    private @Nullable FileRun current;
    private Failures.@Nullable Verdict verdict;

    Engine(Searches.Setting setting) {
      Request.Test test = setting.test();
      this.setting = setting;
      this.layout = setting.layout();
      this.runner = new FileRunner(layout, setting.loader(), test.subject(), test.filter(), this);
      this.searches = new Searches(setting, result -> !result.ok() && testOf(result) != null, this);
    }

    FileResult run(FileRun run) throws IOException {
      current = run;
      filesRun.add(run.file());
      searches.start(run.file());
      return runner.run(run.file(), run, searches);
    }

    Outcome check(Path corpus) throws IOException {
      var corpora = new Corpora(layout, runner.subjects(), setting.test().subject());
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
        var line =
            new Outcome.Line(Outcome.Level.ERROR, "nothing was fuzzed, as no case can be run");
        return new Outcome(Outcome.Verdict.FAILED, "", List.of(line));
      }
      return searches.warned(
          new FuzzReport(layout, Failures.stories(marker.markerClass()), result).addTo(NO_CASES));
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
        events.fail(leaf, Failures.ofCase(layout, marker.markerClass(), file, result, verdict));
      }
      verdict = null;
    }

    @Override
    public void end(FileResult result) {}
  }
}
