package dev.solvi.engine.internal.explain.junit;

import static java.util.Comparator.comparing;

import dev.solvi.engine.internal.explain.Experiment;
import dev.solvi.engine.internal.explain.Family;
import dev.solvi.engine.internal.explain.source.Javac;
import dev.solvi.engine.internal.explain.source.SourceException;
import dev.solvi.engine.internal.explain.source.SourceFile;
import dev.solvi.engine.internal.explain.source.Span;
import dev.solvi.engine.internal.explain.source.TestSource;
import dev.solvi.engine.internal.explain.source.TestSources;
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
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Explains the JUnit tests of one module. */
public final class TestExplainer implements Closeable {
  private static final int MAX_FILES = 12;
  private static final int MAX_VARIED = 5;
  private static final int MAX_RELATIVES = 15;

  /** Each reading holds on to a whole compiler. */
  private static final int MAX_KEPT = 4;

  private record Relative(TestId test, TestSource source) {}

  private final Layout layout;
  private final Search.Explaining settings;
  private final TestTree tree;
  private final Lab lab;
  private final Rig rig;
  private final Javac javac;
  private final Survey survey;
  private final Map<String, Boolean> project = new HashMap<>();
  private final Map<List<SourceFile>, TestSources> read = new HashMap<>();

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
    this.rig = new Rig(lab);
    this.javac =
        new Javac(Stream.concat(layout.classes().stream(), Lab.classPath().stream()).toList());
    this.survey = new Survey(rig, tree, javac);
  }

  public Survey survey() {
    return survey;
  }

  /** Explains a test, or says why that cannot be done. A failure here costs no other test. */
  public Explanation explain(Survey.Finding finding) {
    TestId test = finding.test;
    String place =
        tree.sourceOf(test.className())
            .map(it -> layout.onConsole(it.path()))
            .orElse(test.className());
    try {
      List<TestExperiment> family = prepare(finding);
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

  /**
   * Rewrites a test together with its relatives, and returns all as experiments, itself first. They
   * can be run until the next call.
   */
  public List<TestExperiment> prepare(Survey.Finding finding) throws SourceException {
    TestId test = finding.test;
    SourceFile file =
        tree.sourceOf(test.className())
            .orElseThrow(() -> new SourceException("its class has no Java source"));
    TestSources sources = withNeighbours(test, file);
    TestSource source = sources.read(test.inSource(), test.parameters());
    List<Relative> relatives = relatives(test, source, sources);
    try {
      rig.use(
          sources.rewritten(
              Stream.concat(Stream.of(source), relatives.stream().map(Relative::source)).toList()));
    } catch (SourceException perhapsOfARelative) {
      relatives = List.of();
      rig.use(sources.rewritten(List.of(source)));
    }
    var own = new TestExperiment(rig, test, source);
    if (!own.original().signature().equals(finding.run.signature())) {
      String now = own.original().observation().outcome();
      throw new SourceException(
          "run again with the same values it "
              + (now.isEmpty() ? "passes" : "ends otherwise (" + now + ")")
              + ", so it depends on more than its input, such as time or chance");
    }
    return Stream.concat(
            Stream.of(own),
            relatives.stream()
                .map(it -> new TestExperiment(rig, it.test(), it.source()))
                .filter(
                    it ->
                        it.original().verdict() != Experiment.Verdict.VOID
                            && !it.original().isCasualty()))
        .toList();
  }

  /** Reads a file, and if they can be read, the others that name the test's project classes. */
  private TestSources withNeighbours(TestId test, SourceFile file) throws SourceException {
    TestSources own = read(List.of(file));
    Set<String> scope = own.read(test.inSource(), test.parameters()).scope();
    try {
      return read(
          Stream.concat(Stream.of(file), tree.mentioning(scope, file).stream().limit(MAX_FILES))
              .toList());
    } catch (SourceException unreadable) {
      return own;
    }
  }

  private TestSources read(List<SourceFile> files) throws SourceException {
    List<SourceFile> all = tree.withHelpers(files);
    TestSources sources = read.get(all);
    if (sources == null) {
      if (read.size() >= MAX_KEPT) {
        read.clear();
      }
      sources = new TestSources(javac, all, this::isProject);
      read.put(all, sources);
    }
    return sources;
  }

  private boolean isProject(String className) {
    return project.computeIfAbsent(className, name -> lab.owns(name) && !tree.has(name));
  }

  /** Returns the scope-similar tests and the test's other rows: first those that call alike. */
  private List<Relative> relatives(TestId test, TestSource source, TestSources sources)
      throws SourceException {
    var similar = new LinkedHashMap<TestSources.Method, TestSource>();
    for (TestSources.Method method : sources.tests()) {
      TestSource other = method.equals(test.inSource()) ? source : sources.read(method, List.of());
      if (other.isScopeSimilarTo(source)) {
        similar.put(method, other);
      }
    }
    rig.use(Map.of());
    var relatives = new ArrayList<Relative>();
    for (var entry :
        similar.entrySet().stream()
            .sorted(comparing(it -> !it.getValue().isCallSimilarTo(source)))
            .limit(MAX_RELATIVES)
            .toList()) {
      for (TestId method : survey.testsOf(entry.getKey().className())) {
        if (method.inSource().equals(entry.getKey())) {
          TestSource read = sources.read(entry.getKey(), method.parameters());
          survey.rowsOf(method).keySet().stream()
              .filter(row -> !row.equals(test))
              .forEach(row -> relatives.add(new Relative(row, read)));
        }
      }
    }
    return relatives.subList(0, Math.min(relatives.size(), MAX_RELATIVES));
  }

  @Override
  public void close() throws IOException {
    javac.close();
  }
}
