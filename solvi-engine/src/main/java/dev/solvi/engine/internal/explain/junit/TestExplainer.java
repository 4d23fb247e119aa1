package dev.solvi.engine.internal.explain.junit;

import dev.solvi.engine.internal.explain.Family;
import dev.solvi.engine.internal.explain.source.Javac;
import dev.solvi.engine.internal.explain.source.SourceException;
import dev.solvi.engine.internal.explain.source.Span;
import dev.solvi.engine.internal.lab.Lab;
import dev.solvi.engine.internal.protocol.Attendant;
import dev.solvi.engine.internal.protocol.Layout;
import dev.solvi.engine.internal.protocol.Search;
import dev.solvi.engine.internal.report.Explanation;
import dev.solvi.engine.internal.subject.Thrown;
import dev.solvi.engine.internal.vary.Limits;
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
  private final Layout layout;
  private final Search.Explaining settings;
  private final TestTree tree;
  private final Lab lab;

  private final Javac javac;
  private final Survey survey;
  private final TestFamilies families;

  /** Where the tests are, and how they are run. */
  public record Setting(
      Layout layout, ClassLoader loader, Charset encoding, Duration timeout, Attendant attendant) {}

  public TestExplainer(Setting setting, Search search, Limits limits) throws IOException {
    this.layout = setting.layout();
    this.settings = search.explaining();
    this.tree = new TestTree(layout, setting.encoding());
    this.lab =
        new Lab(
            layout,
            setting.loader(),
            search,
            limits,
            setting.timeout(),
            setting.attendant(),
            tree::has);
    var rig = new Rig(lab);
    this.javac =
        new Javac(Stream.concat(layout.classes().stream(), Lab.classPath().stream()).toList());
    this.survey = new Survey(rig, tree, javac);
    this.families = new TestFamilies(tree, lab, rig, javac, survey);
  }

  public Survey survey() {
    return survey;
  }

  public TestFamilies families() {
    return families;
  }

  /** Explains a test, or says why that cannot be done. A failure here costs no other test. */
  public Explanation explain(Survey.Finding finding) {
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
          "solvi failed with " + Thrown.describe(e));
    }
  }

  private Explanation explain(TestExperiment own, List<TestExperiment> relatives, String place) {
    var members = new ArrayList<Family.Member>();
    var varied = new ArrayList<String>();
    for (TestExperiment relative : relatives) {
      boolean varies =
          varied.size() < MAX_VARIED && relative.testSource().isCallSimilarTo(own.testSource());
      members.add(new Family.Member(relative.test().name(), relative, varies));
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
    return new Family(lab, settings, new Family.Member(own.test().name(), own, true), members)
        .explain(place, relatives.stream().map(own::borrow).toList(), notes);
  }

  @Override
  public void close() throws IOException {
    javac.close();
  }
}
