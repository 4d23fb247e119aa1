package dev.solvi.engine.internal.explain.junit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.coverage.RunMonitor;
import dev.solvi.engine.internal.variant.VariantRunner;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.annotation.Annotation;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TimeZone;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Runs tests in the lab, each as if it were the first. */
final class Rig {
  /** A test as it is written may take this many times the steps that a variant may. */
  private static final int PATIENCE = 20;

  /** The milliseconds by which loading classes with probes may delay a test. */
  private static final int TIME_FOR_PROBES = 250;

  private final VariantRunner lab;
  private final Map<TestId, Long> timeouts = new HashMap<>();
  private final Platform platform = new Platform();
  private final Map<String, TestRun> casualties = new HashMap<>();
  private final Map<String, Boolean> owned = new HashMap<>();
  private Map<String, byte[]> rewritten = Map.of();

  Rig(VariantRunner lab) {
    this.lab = lab;
    renew();
  }

  VariantRunner lab() {
    return lab;
  }

  /** Has later runs use these classes in the place of the project's. */
  void use(Map<String, byte[]> classes) {
    rewritten = classes;
    renew();
  }

  /** Has the next run initialise all classes again. */
  void renew() {
    lab.renew(rewritten);
  }

  /** Returns the loader of the next run, which has no state left from an earlier one. */
  ClassLoader loader() {
    if (lab.copy().hasStaticState()) {
      renew();
    }
    return lab.copy();
  }

  /** Finds a class's tests. JUnit 4 runs the user's code for that, so it may not come back. */
  VariantRunner.Watched<List<TestId>> discover(String className) {
    return lab.watched(
        id(className), RunMonitor.Detail.WAYS, patience(), () -> platform.discover(className));
  }

  long patience() {
    return PATIENCE * lab.variation().maxSteps();
  }

  /** Runs a test with the values that it has. */
  TestRun run(TestId test) {
    loader();
    return run(test, "", RunMonitor.Detail.WAYS, patience());
  }

  /**
   * Returns the tests that a method stands for, with whether each is known to pass. A row that
   * hangs takes the later ones with it, so those have to be run again on their own.
   */
  Map<TestId, Boolean> rowsOf(TestId method) {
    loader();
    var report = new AtomicReference<Platform.@Nullable Report>();
    TestRun run = run(method, "", RunMonitor.Detail.WAYS, patience(), report::set);
    Platform.Report seen = report.get();
    if (seen == null || seen.rows().isEmpty() || seen.rows().containsKey(method)) {
      return Map.of(method, run.observation().passed());
    }
    boolean failsAround = !run.observation().passed() && !seen.rows().containsValue(false);
    seen.rows().replaceAll((row, passed) -> passed && !failsAround);
    return seen.rows();
  }

  /** Runs a test on the last {@link #loader}. The variant is any text that tells it from others. */
  TestRun run(TestId test, String variant, RunMonitor.Detail detail, long maxSteps) {
    return run(test, variant, detail, maxSteps, report -> {});
  }

  private TestRun run(
      TestId test,
      String variant,
      RunMonitor.Detail detail,
      long maxSteps,
      Consumer<Platform.Report> witness) {
    String key = test.uniqueId() + variant;
    TestRun known = casualties.get(key);
    if (known != null) {
      return known;
    }
    var defaults = new Defaults();
    VariantRunner.Watched<Platform.Report> watched =
        lab.watched(
            id(key),
            detail,
            maxSteps,
            () -> {
              Platform.Report report = inTime(test);
              witness.accept(report);
              return report;
            });
    defaults.restore();
    TestRun run = TestRun.of(watched, name -> owned.computeIfAbsent(name, lab::owns));
    if (run.isCasualty()) {
      casualties.put(key, run);
    }
    return run;
  }

  /** JUnit 4 would keep a test's {@code timeout} on another thread, so that is done here. */
  private Platform.Report inTime(TestId test) {
    Platform.Report report = platform.run(test);
    long limit = timeouts.computeIfAbsent(test, this::timeoutOf);
    if (limit == 0 || report.failure() != null || report.millis() <= limit + TIME_FOR_PROBES) {
      return report;
    }
    var late = new TimeoutException("test timed out after " + limit + " milliseconds");
    return new Platform.Report(Map.of(test, false), late, false, report.millis());
  }

  private long timeoutOf(TestId test) {
    try {
      ClassLoader untouched = requireNonNull(lab.copy().getParent());
      Class<? extends Annotation> junit4 =
          untouched.loadClass("org.junit.Test").asSubclass(Annotation.class);
      Annotation annotation =
          untouched.loadClass(test.className()).getMethod(test.method()).getAnnotation(junit4);
      return annotation == null ? 0 : (long) junit4.getMethod("timeout").invoke(annotation);
    } catch (ReflectiveOperationException | LinkageError noJUnit4Test) {
      return 0;
    }
  }

  /** Names a run to the next JVM. Texts as alike as variants often share a {@code hashCode}. */
  private static int id(String text) {
    var checksum = new CRC32C();
    checksum.update(text.getBytes(UTF_8));
    return (int) checksum.getValue() & Integer.MAX_VALUE;
  }

  /** The JDK's static state, which a test that fails half-way has no chance to put back. */
  private static final class Defaults {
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
