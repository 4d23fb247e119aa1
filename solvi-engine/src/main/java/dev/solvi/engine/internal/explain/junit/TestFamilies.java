package dev.solvi.engine.internal.explain.junit;

import static java.util.Comparator.comparing;

import dev.solvi.engine.internal.explain.Experiment;
import dev.solvi.engine.internal.explain.source.Javac;
import dev.solvi.engine.internal.explain.source.SourceException;
import dev.solvi.engine.internal.explain.source.SourceFile;
import dev.solvi.engine.internal.explain.source.TestSource;
import dev.solvi.engine.internal.explain.source.TestSources;
import dev.solvi.engine.internal.variant.VariantRunner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the tests that resemble one, and makes experiments of them all. */
public final class TestFamilies {
  private static final int MAX_FILES = 12;
  private static final int MAX_RELATIVES = 15;

  /** Each reading holds on to a whole compiler. */
  private static final int MAX_KEPT = 4;

  private record Relative(TestId test, TestSource source) {}

  private final TestTree tree;
  private final VariantRunner lab;
  private final Rig rig;
  private final Javac javac;
  private final TestFinder survey;
  private final Map<String, Boolean> project = new HashMap<>();
  private final Map<List<SourceFile>, TestSources> read = new HashMap<>();

  TestFamilies(TestTree tree, VariantRunner lab, Rig rig, Javac javac, TestFinder survey) {
    this.tree = tree;
    this.lab = lab;
    this.rig = rig;
    this.javac = javac;
    this.survey = survey;
  }

  /**
   * Rewrites a test together with its relatives, and returns all as experiments, itself first. They
   * can be run until the next call.
   */
  public List<TestExperiment> prepare(TestFinder.Finding finding) throws SourceException {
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
}
