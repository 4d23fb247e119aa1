package dev.solvi.engine.internal.explain.junit;

import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.explain.Experiment;
import dev.solvi.engine.internal.explain.source.Javac;
import dev.solvi.engine.internal.explain.source.TestAnalyser;
import dev.solvi.engine.internal.explain.source.TestSourceException;
import dev.solvi.engine.internal.explain.source.TestSourceFile;
import dev.solvi.engine.internal.model.StackTraces;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.variant.VariantRunner;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the tests that selectors stand for, and runs them as they are. */
public final class JUnitTestFinder {
  /** A test to explain, and how it went. */
  public record Finding(JUnitTestId test, TestRun run) {}

  private final IsolatedTestRunner runner;
  private final TestClassIndex index;
  private final Javac javac;
  private final Map<String, List<JUnitTestId>> discovered = new HashMap<>();
  private final Map<JUnitTestId, Map<JUnitTestId, Boolean>> rows = new HashMap<>();
  private final Map<JUnitTestId, Finding> failing = new LinkedHashMap<>();
  private final Map<JUnitTestId, Finding> namedAndPassing = new LinkedHashMap<>();
  private final Set<JUnitTestId> all = new HashSet<>();
  private final Set<JUnitTestId> skipped = new HashSet<>();
  private final Set<String> warnings = new LinkedHashSet<>();

  JUnitTestFinder(IsolatedTestRunner runner, TestClassIndex index, Javac javac) {
    this.runner = runner;
    this.index = index;
    this.javac = javac;
  }

  /**
   * Runs what a selector stands for, and returns whether that is anything.
   *
   * @param reported whether Surefire named it, perhaps by a name that is for display alone
   */
  public boolean add(JUnitTestSelector selector, boolean reported) {
    runner.use(Map.of());
    List<JUnitTestSelector.Named> names =
        selector instanceof JUnitTestSelector.Line line
            ? at(line)
            : List.of((JUnitTestSelector.Named) selector);
    boolean found = false;
    for (JUnitTestSelector.Named named : names) {
      found |=
          add(named, !reported && !named.methods().isEmpty())
              || (reported
                  && add(new JUnitTestSelector.Named(named.classes(), List.of(), ""), false));
    }
    return found;
  }

  private boolean add(JUnitTestSelector.Named selector, boolean evenIfItPasses) {
    boolean found = false;
    for (String className : index.classes().stream().filter(selector::takesClass).toList()) {
      var passing = new LinkedHashMap<String, List<JUnitTestId>>();
      var failed = new HashSet<String>();
      for (JUnitTestId method : testsOf(className)) {
        Map<JUnitTestId, Boolean> itsRows =
            selector.takesMethod(method.method()) ? rowsOf(method) : Map.of();
        for (JUnitTestId test :
            itsRows.keySet().stream().filter(it -> selector.takesRow(it.row())).toList()) {
          found = true;
          all.add(test);
          if (requireNonNull(itsRows.get(test)) || !runAgain(test)) {
            passing.computeIfAbsent(test.method(), unused -> new ArrayList<>()).add(test);
          } else {
            failed.add(test.method());
          }
        }
      }
      passing.keySet().removeAll(failed);
      passing.values().stream()
          .flatMap(List::stream)
          .filter(test -> evenIfItPasses && !skipped.contains(test))
          .forEach(test -> namedAndPassing.put(test, new Finding(test, runner.run(test))));
    }
    return found;
  }

  /** Runs a test on its own, and returns whether it fails. */
  private boolean runAgain(JUnitTestId test) {
    if (!failing.containsKey(test)) {
      TestRun run = runner.run(test);
      if (run.verdict() == Experiment.Verdict.VOID && !run.observation().coverage().wasLive()) {
        skipped.add(test);
      } else if (!run.observation().passed()) {
        failing.put(test, new Finding(test, run));
      }
    }
    return failing.containsKey(test);
  }

  /** Returns a class's own tests, and those that it inherits. */
  List<JUnitTestId> testsOf(String className) {
    return discovered.computeIfAbsent(className, this::discover);
  }

  private List<JUnitTestId> discover(String className) {
    try {
      VariantRunner.Monitored<List<JUnitTestId>> search = runner.discover(className);
      if (search.result() != null) {
        return search.result().stream().filter(it -> it.className().equals(className)).toList();
      }
      warnings.add("Listing the tests of " + className + " " + search.coverage().halt());
    } catch (RuntimeException | LinkageError e) {
      warnings.add(
          "The tests of " + className + " cannot be listed: " + StackTraces.describe(e, ""));
    }
    return List.of();
  }

  /** Returns the tests that a method makes, with whether each is known to pass. */
  Map<JUnitTestId, Boolean> rowsOf(JUnitTestId method) {
    return rows.computeIfAbsent(method, runner::rowsOf);
  }

  boolean hasRun(JUnitTestId method) {
    return rows.containsKey(method);
  }

  /** Whether a test is known not to end as it is written. */
  boolean hangs(JUnitTestId test) {
    Finding finding = failing.get(test);
    return finding != null && finding.run().hung();
  }

  /** A method of an abstract class stands for itself in every class that inherits it. */
  private List<JUnitTestSelector.Named> at(JUnitTestSelector.Line line) {
    var names = new ArrayList<JUnitTestSelector.Named>();
    List<TestSourceFile> files =
        index.classes().stream()
            .flatMap(name -> index.sourceOf(name).stream())
            .filter(file -> endsWith(file.path(), line.file()))
            .distinct()
            .toList();
    for (TestSourceFile file : files) {
      try {
        var analyser = new TestAnalyser(javac, index.withHelpers(List.of(file)), name -> false);
        TestAnalyser.Method method = analyser.at(file, line.line()).orElse(null);
        for (String name : index.classes()) {
          if (method != null && inherits(name, method.className())) {
            names.add(new JUnitTestSelector.Named(name, List.of(method.name()), ""));
          }
        }
      } catch (TestSourceException e) {
        warnings.add(line.file() + " cannot be read: " + e.getMessage());
      }
    }
    return names;
  }

  private static boolean endsWith(Path path, String end) {
    return ("/" + path).replace('\\', '/').endsWith("/" + end);
  }

  private boolean inherits(String className, String parent) {
    try {
      ClassLoader loader = runner.variants().copy().loader();
      return Class.forName(parent, false, loader)
          .isAssignableFrom(Class.forName(className, false, loader));
    } catch (ClassNotFoundException | LinkageError stale) {
      return false;
    }
  }

  /** Returns the tests that fail, and then those that pass and were named. */
  public List<Finding> findings() {
    return Stream.concat(failing.values().stream(), namedAndPassing.values().stream()).toList();
  }

  /** Returns "3 tests: 1 passed, 2 failed". */
  public String counts() {
    return Text.count(all.size(), "test")
        + ": "
        + Text.number(all.size() - failing.size() - skipped.size())
        + " passed, "
        + Text.number(failing.size())
        + " failed"
        + (skipped.isEmpty() ? "" : ", " + Text.number(skipped.size()) + " skipped");
  }

  public List<String> warnings() {
    return List.copyOf(warnings);
  }
}
