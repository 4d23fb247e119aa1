package dev.solvi.engine.internal.explain.junit;

import dev.solvi.engine.internal.explain.Explanation;
import dev.solvi.engine.internal.explain.SimilarTestsExplainer;
import dev.solvi.engine.internal.explain.source.Javac;
import dev.solvi.engine.internal.explain.source.SourceSpan;
import dev.solvi.engine.internal.explain.source.TestSourceException;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.model.StackTraces;
import dev.solvi.engine.internal.protocol.SearchSettings;
import dev.solvi.engine.internal.run.GoalContext;
import dev.solvi.engine.internal.variant.ProbedCopy;
import dev.solvi.engine.internal.variant.VariantRunner;
import dev.solvi.engine.internal.vary.SlotLimits;
import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Explains the JUnit tests of one module. */
public final class TestExplainer implements Closeable {
  private static final int MAX_VARIED = 5;
  private final ModuleLayout layout;
  private final SearchSettings.Explaining settings;
  private final TestClassIndex index;
  private final VariantRunner variants;

  private final IsolatedTestRunner runner;
  private final Javac javac;
  private final JUnitTestFinder finder;
  private final SimilarTests families;

  public TestExplainer(
      GoalContext context, Charset encoding, SearchSettings search, SlotLimits limits)
      throws IOException {
    this.layout = context.layout();
    this.settings = search.explaining();
    this.index = new TestClassIndex(layout, encoding);
    this.variants = new VariantRunner(context, search, limits, index::has);
    this.runner = new IsolatedTestRunner(variants, settings.seconds());
    this.javac =
        new Javac(
            Stream.concat(layout.classes().stream(), ProbedCopy.classPath().stream()).toList());
    this.finder = new JUnitTestFinder(runner, index, javac);
    this.families = new SimilarTests(index, runner, javac, finder);
  }

  public JUnitTestFinder survey() {
    return finder;
  }

  public SimilarTests families() {
    return families;
  }

  /** Explains a test, or says why that cannot be done. A failure affects no other test. */
  public Explanation explain(JUnitTestFinder.Finding finding) {
    return runner.explaining(finding.test(), () -> search(finding));
  }

  private Explanation search(JUnitTestFinder.Finding finding) {
    JUnitTestId test = finding.test();
    String file =
        index
            .sourceOf(test.className())
            .map(it -> layout.onConsole(it.path()))
            .orElse(test.className());
    var place = new Explanation.Place(file, 0);
    String outcome = finding.run().observation().outcome();
    if (finding.run().observation().coverage().wasLive()) {
      return Explanation.impossible(
          test.name(),
          place,
          "its result is not known",
          variants.stopped().ofAnOriginal(finding.run().observation().coverage()));
    }
    try {
      List<TestExperiment> family = families.prepare(finding);
      variants.stopped().reset();
      TestExperiment own = family.get(0);
      SourceSpan span = own.testSource().place();
      return explain(
          own,
          family.subList(1, family.size()),
          new Explanation.Place(layout.onConsole(span.file().path()), span.line()));
    } catch (TestSourceException e) {
      return Explanation.impossible(test.name(), place, outcome, String.valueOf(e.getMessage()));
    } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
      return Explanation.impossible(
          test.name(), place, outcome, "solvi failed with " + StackTraces.describe(e));
    }
  }

  private Explanation explain(
      TestExperiment own, List<TestExperiment> relatives, Explanation.Place place) {
    var members = new ArrayList<SimilarTestsExplainer.Member>();
    var varied = new ArrayList<String>();
    for (TestExperiment relative : relatives) {
      boolean varies =
          varied.size() < MAX_VARIED && relative.testSource().isCallSimilarTo(own.testSource());
      members.add(new SimilarTestsExplainer.Member(relative.test().name(), relative, varies));
      if (varies) {
        varied.add(relative.test().name());
      }
    }
    var notes = new ArrayList<>(own.testSource().notes());
    if (own.original().timedOutOrCrashed() && own.state().isEmpty()) {
      notes.add("a test that costs a time-out or a JVM as it is cannot be followed to its end");
    }
    if (!varied.isEmpty()) {
      notes.add("similar tests: " + String.join(", ", varied));
    }
    return new SimilarTestsExplainer(
            variants,
            settings,
            new SimilarTestsExplainer.Member(own.test().name(), own, true),
            members)
        .explain(place, relatives.stream().map(own::borrow).toList(), notes);
  }

  @Override
  public void close() throws IOException {
    javac.close();
  }
}
