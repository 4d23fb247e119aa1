package dev.solvi.engine.internal.explain.junit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.coverage.CoverageMonitor;
import dev.solvi.engine.internal.variant.VariantRunner;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.annotation.Annotation;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TimeZone;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import java.util.zip.CRC32C;

/** Runs tests on the instrumented project, with no state left from earlier runs. */
final class IsolatedTestRunner {
  /** An unchanged test may take this many times the steps that a variant may. */
  private static final int ORIGINAL_STEP_FACTOR = 20;

  /** The milliseconds by which loading classes with probes may delay a test. */
  private static final int PROBE_DELAY_MILLIS = 250;

  private final VariantRunner variants;
  private final int seconds;
  private final Map<JUnitTestId, Long> timeouts = new HashMap<>();
  private final JUnitLauncher launcher = new JUnitLauncher();
  private final Map<String, TestRun> timeOutsAndCrashes = new HashMap<>();
  private final Map<String, Boolean> owned = new HashMap<>();
  private Map<String, byte[]> rewritten = Map.of();
  private boolean explaining;

  /** The rows of the last run, with whether each passed. Known even if that run was halted. */
  private Map<JUnitTestId, Boolean> startedRows = Map.of();

  /** Takes the seconds for each explanation. */
  IsolatedTestRunner(VariantRunner variants, int seconds) {
    this.seconds = seconds;
    this.variants = variants;
    reload();
  }

  VariantRunner variants() {
    return variants;
  }

  /** Does the work on one test, which the hangs of no other may cut short. */
  <T> T explaining(JUnitTestId test, Supplier<T> work) {
    forgetTimeOuts();
    explaining = true;
    try {
      return variants.apart("Explaining " + test.name(), seconds, work);
    } finally {
      explaining = false;
    }
  }

  /** Has the runs that timed out be made again, when they may have more time. */
  void forgetTimeOuts() {
    timeOutsAndCrashes.clear();
  }

  /** Has later runs use these classes in the place of the project's. */
  void use(Map<String, byte[]> classes) {
    rewritten = classes;
    reload();
  }

  /** Has the next run initialise all classes again. */
  void reload() {
    variants.copy().renew(rewritten);
  }

  /** Returns the loader of the next run, which has no state left from an earlier one. */
  ClassLoader loader() {
    if (variants.copy().loader().hasStaticState()) {
      reload();
    }
    return variants.copy().loader();
  }

  /** Finds a class's tests. JUnit 4 runs the user's code for that, so it may hang. */
  VariantRunner.Monitored<List<JUnitTestId>> discover(String className) {
    return variants.monitored(
        id(className),
        CoverageMonitor.Detail.BRANCHES,
        maxStepsOfAnOriginal(),
        () -> launcher.discover(className));
  }

  private long maxStepsOfAnOriginal() {
    return ORIGINAL_STEP_FACTOR * variants.variation().maxSteps();
  }

  /** Runs a test with the values that it has. */
  TestRun run(JUnitTestId test) {
    loader();
    Supplier<TestRun> run =
        () -> run(test, "", CoverageMonitor.Detail.BRANCHES, maxStepsOfAnOriginal());
    return explaining
        ? run.get()
        : variants.apart("Running " + test.name(), seconds, () -> variants.time().asWritten(run));
  }

  /**
   * Returns the tests that a method stands for, with whether each is known to pass. A row that
   * hangs keeps the later ones from running, so those have to be run again on their own.
   */
  Map<JUnitTestId, Boolean> rowsOf(JUnitTestId method) {
    startedRows = Map.of();
    boolean passed = run(method).observation().passed();
    var rows = new LinkedHashMap<>(startedRows);
    if (rows.isEmpty() || rows.containsKey(method)) {
      return Map.of(method, passed);
    }
    boolean fixtureFails = !passed && !rows.containsValue(false);
    rows.replaceAll((row, rowPassed) -> rowPassed && !fixtureFails);
    return rows;
  }

  /** Runs a test on the last {@link #loader}. The variant is any text that tells it from others. */
  TestRun run(JUnitTestId test, String variant, CoverageMonitor.Detail detail, long maxSteps) {

    String key = test.uniqueId() + variant;
    TestRun known = timeOutsAndCrashes.get(key);
    if (known != null) {
      return known;
    }
    var defaults = new JdkDefaults();
    VariantRunner.Monitored<JUnitLauncher.Report> watched =
        variants.monitored(id(key), detail, maxSteps, () -> runWithTimeout(test));
    defaults.restore();
    TestRun run = TestRun.of(watched, name -> owned.computeIfAbsent(name, variants.copy()::owns));
    if (run.timedOutOrCrashed()) {
      timeOutsAndCrashes.put(key, run);
    }
    return run;
  }

  /** Applies JUnit 4's {@code timeout}, which was removed as it needs another thread. */
  private JUnitLauncher.Report runWithTimeout(JUnitTestId test) {
    JUnitLauncher.Report report = launcher.run(test);
    long limit = timeouts.computeIfAbsent(test, this::timeoutOf);
    if (limit != 0 && report.failure() == null && report.millis() > limit + PROBE_DELAY_MILLIS) {
      var late = new TimeoutException("test timed out after " + limit + " milliseconds");
      report = new JUnitLauncher.Report(Map.of(test, false), late, false, report.millis());
    }
    startedRows = report.rows();
    return report;
  }

  private long timeoutOf(JUnitTestId test) {
    try {
      ClassLoader untouched = requireNonNull(variants.copy().loader().getParent());
      Class<? extends Annotation> junit4 =
          untouched.loadClass("org.junit.Test").asSubclass(Annotation.class);
      Annotation annotation =
          untouched.loadClass(test.className()).getMethod(test.method()).getAnnotation(junit4);
      return annotation == null ? 0 : (long) junit4.getMethod("timeout").invoke(annotation);
    } catch (ReflectiveOperationException | LinkageError noJUnit4Test) {
      return 0;
    }
  }

  /** Identifies a run across JVMs. Similar texts would too often share a {@code hashCode}. */
  private static int id(String text) {
    var checksum = new CRC32C();
    checksum.update(text.getBytes(UTF_8));
    return (int) checksum.getValue() & Integer.MAX_VALUE;
  }

  /** The JDK's static state, which a test that fails half-way has no chance to put back. */
  private static final class JdkDefaults {
    private final TimeZone zone = TimeZone.getDefault();
    private final Locale locale = Locale.getDefault();
    private final Properties properties = (Properties) System.getProperties().clone();
    private final InputStream in = System.in;
    private final PrintStream out = System.out;
    private final PrintStream err = System.err;

    void restore() {
      TimeZone.setDefault(zone);
      if (!Locale.getDefault().equals(locale)) {
        Locale.setDefault(locale);
      }
      System.setProperties(properties);
      System.setIn(in);
      System.setOut(out);
      System.setErr(err);
    }
  }
}
