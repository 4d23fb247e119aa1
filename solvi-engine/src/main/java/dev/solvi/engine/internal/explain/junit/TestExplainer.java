package dev.solvi.engine.internal.explain.junit;

import dev.solvi.engine.internal.explain.TestFamilyExplainer;
import dev.solvi.engine.internal.explain.source.Javac;
import dev.solvi.engine.internal.explain.source.SourceException;
import dev.solvi.engine.internal.explain.source.Span;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.model.StackTraces;
import dev.solvi.engine.internal.protocol.SearchSettings;
import dev.solvi.engine.internal.report.Explanation;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.variant.VariantRunner;
import dev.solvi.engine.internal.vary.InputLimits;
import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Explains the JUnit tests of one module. */
public final class TestExplainer implements Closeable {
  private static final int MAX_VARIED = 5;
  private final ModuleLayout layout;
  private final SearchSettings.Explaining settings;
  private final TestTree tree;
  private final VariantRunner lab;

  private final Javac javac;
  private final TestFinder survey;
  private final TestFamilies families;

  /** Where the tests are, and how they are run. */
  public record Setting(
      ModuleLayout layout,
      ClassLoader loader,
      Charset encoding,
      Duration timeout,
      CrashGuard crashGuard) {}

  public TestExplainer(Setting setting, SearchSettings search, InputLimits limits)
      throws IOException {
    this.layout = setting.layout();
    this.settings = search.explaining();
    this.tree = new TestTree(layout, setting.encoding());
    this.lab =
        new VariantRunner(
            layout,
            setting.loader(),
            search,
            limits,
            setting.timeout(),
            setting.crashGuard(),
            tree::has);
    var rig = new Rig(lab);
    this.javac =
        new Javac(
            Stream.concat(layout.classes().stream(), VariantRunner.classPath().stream()).toList());
    this.survey = new TestFinder(rig, tree, javac);
    this.families = new TestFamilies(tree, lab, rig, javac, survey);
  }

  public TestFinder survey() {
    return survey;
  }

  public TestFamilies families() {
    return families;
  }

  /** Explains a test, or says why that cannot be done. A failure here costs no other test. */
  public Explanation explain(TestFinder.Finding finding) {
    TestId test = finding.test;
    String place =
        tree.sourceOf(test.className())
            .map(it -> layout.onConsole(it.path()))
            .orElse(test.className());
    try {
      List<TestExperiment> family = families.prepare(finding);
      TestExperiment own = family.get(0);
      Span span = own.testSource().place();
      return explain(
          own,
          family.subList(1, family.size()),
          layout.onConsole(span.file().path()) + ":" + span.line());
    } catch (SourceException e) {
      return Explanation.impossible(
          test.name(), place, finding.run.observation().outcome(), String.valueOf(e.getMessage()));
    } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
      return Explanation.impossible(
          test.name(),
          place,
          finding.run.observation().outcome(),
          "solvi failed with " + StackTraces.describe(e));
    }
  }

  private Explanation explain(TestExperiment own, List<TestExperiment> relatives, String place) {
    var members = new ArrayList<TestFamilyExplainer.Member>();
    var varied = new ArrayList<String>();
    for (TestExperiment relative : relatives) {
      boolean varies =
          varied.size() < MAX_VARIED && relative.testSource().isCallSimilarTo(own.testSource());
      members.add(new TestFamilyExplainer.Member(relative.test().name(), relative, varies));
      if (varies) {
        varied.add(relative.test().name());
      }
    }
    var notes = new ArrayList<>(own.testSource().notes());
    if (own.original().isCasualty()) {
      notes.add("a test that costs a time-out or a JVM as it is cannot be followed to its end");
    }
    if (!varied.isEmpty()) {
      notes.add("similar tests: " + String.join(", ", varied));
    }
    return new TestFamilyExplainer(
            lab, settings, new TestFamilyExplainer.Member(own.test().name(), own, true), members)
        .explain(place, relatives.stream().map(own::borrow).toList(), notes);
  }

  @Override
  public void close() throws IOException {
    javac.close();
  }
}
