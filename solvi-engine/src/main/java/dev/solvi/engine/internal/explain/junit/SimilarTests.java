package dev.solvi.engine.internal.explain.junit;

import static java.util.Comparator.comparing;

import dev.solvi.engine.internal.explain.Experiment;
import dev.solvi.engine.internal.explain.source.AnalysedTest;
import dev.solvi.engine.internal.explain.source.Javac;
import dev.solvi.engine.internal.explain.source.TestAnalyser;
import dev.solvi.engine.internal.explain.source.TestSourceException;
import dev.solvi.engine.internal.explain.source.TestSourceFile;
import dev.solvi.engine.internal.variant.ExplanationTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Finds the tests that resemble one, and makes experiments of them all. */
public final class SimilarTests {
  private static final int MAX_FILES = 12;
  private static final int MAX_SIMILAR_TESTS = 15;

  /** Each cached analysis holds a whole compiler in memory. */
  private static final int MAX_CACHED = 4;

  private record SimilarTest(JUnitTestId test, AnalysedTest source) {}

  private final TestClassIndex index;

  private final IsolatedTestRunner runner;
  private final Javac javac;
  private final JUnitTestFinder finder;
  private final Map<String, Boolean> project = new HashMap<>();
  private final Map<List<TestSourceFile>, TestAnalyser> read = new HashMap<>();

  SimilarTests(
      TestClassIndex index, IsolatedTestRunner runner, Javac javac, JUnitTestFinder finder) {
    this.index = index;

    this.runner = runner;
    this.javac = javac;
    this.finder = finder;
  }

  /**
   * Rewrites a test together with similar ones, and returns all as experiments, itself first. They
   * can be run until the next call.
   */
  public List<TestExperiment> prepare(JUnitTestFinder.Finding finding) throws TestSourceException {
    JUnitTestId test = finding.test();
    TestSourceFile file =
        index
            .sourceOf(test.className())
            .orElseThrow(() -> new TestSourceException("its class has no Java source"));
    TestAnalyser sources = withNeighbours(test, file);
    AnalysedTest source = sources.read(test.inSource(), test.parameters());
    List<SimilarTest> relatives = relatives(test, source, sources);
    var all = new ArrayList<>(List.of(source));
    relatives.forEach(relative -> all.add(relative.source()));
    try {
      runner.use(sources.rewritten(all));
    } catch (TestSourceException perhapsInASimilarTest) {
      relatives = List.of();
      runner.use(sources.rewritten(List.of(source)));
    }
    ExplanationTime time = runner.variants().time();
    runner.forgetTimeOuts(); // the run of all its rows had only a variant's time
    Supplier<TestExperiment> first = () -> new TestExperiment(runner, test, source);
    TestExperiment own = finding.run().hung() ? first.get() : time.asWritten(first);
    if (!own.original().endsLike(finding.run())) {
      Experiment.Observation again = own.original().observation();
      throw new TestSourceException(
          "run again with the same values it "
              + (again.passed() ? "passes" : "ends otherwise (" + again.outcome() + ")")
              + ", so it depends on more than its input, such as time or chance");
    }
    var family = new ArrayList<>(List.of(own));
    for (SimilarTest relative : relatives) {
      if (family.size() > 1 && !time.mayPrepare()) {
        break;
      }
      var experiment = new TestExperiment(runner, relative.test(), relative.source());
      TestRun run = experiment.original();
      if (run.verdict() != Experiment.Verdict.VOID && !run.timedOutOrCrashed() && !run.hung()) {
        family.add(experiment);
      } else if (!time.mayPrepare()) {
        break;
      }
    }
    return family;
  }

  /** Analyses a file with the others that name the same project classes, or alone if that fails. */
  private TestAnalyser withNeighbours(JUnitTestId test, TestSourceFile file)
      throws TestSourceException {
    TestAnalyser own = read(List.of(file));
    Set<String> scope = own.read(test.inSource(), test.parameters()).scope();
    try {
      return read(
          Stream.concat(Stream.of(file), index.mentioning(scope, file).stream().limit(MAX_FILES))
              .toList());
    } catch (TestSourceException unreadable) {
      return own;
    }
  }

  private TestAnalyser read(List<TestSourceFile> files) throws TestSourceException {
    List<TestSourceFile> all = index.withHelpers(files);
    TestAnalyser sources = read.get(all);
    if (sources == null) {
      if (read.size() >= MAX_CACHED) {
        read.clear();
      }
      sources = new TestAnalyser(javac, all, this::isProject);
      read.put(all, sources);
    }
    return sources;
  }

  private boolean isProject(String className) {
    return project.computeIfAbsent(
        className, name -> runner.variants().copy().owns(name) && !index.has(name));
  }

  /** Returns the scope-similar tests and the test's other rows: first those that call alike. */
  private List<SimilarTest> relatives(JUnitTestId test, AnalysedTest source, TestAnalyser sources)
      throws TestSourceException {
    var similar = new LinkedHashMap<TestAnalyser.Method, AnalysedTest>();
    for (TestAnalyser.Method method : sources.tests()) {
      AnalysedTest other =
          method.equals(test.inSource()) ? source : sources.read(method, List.of());
      if (other.isScopeSimilarTo(source)) {
        similar.put(method, other);
      }
    }
    runner.use(Map.of());
    var relatives = new ArrayList<SimilarTest>();
    for (var entry :
        similar.entrySet().stream()
            .sorted(comparing(it -> !it.getValue().isCallSimilarTo(source)))
            .limit(MAX_SIMILAR_TESTS)
            .toList()) {
      for (JUnitTestId method : finder.testsOf(entry.getKey().className())) {
        if (method.inSource().equals(entry.getKey())
            && (finder.hasRun(method) || runner.variants().time().mayPrepare())) {
          AnalysedTest read = sources.read(entry.getKey(), method.parameters());
          finder.rowsOf(method).keySet().stream()
              .filter(row -> !row.equals(test) && !finder.hangs(row))
              .forEach(row -> relatives.add(new SimilarTest(row, read)));
        }
      }
    }
    return relatives.subList(0, Math.min(relatives.size(), MAX_SIMILAR_TESTS));
  }
}
