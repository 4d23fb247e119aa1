package dev.solvi.engine.internal.explain.junit;

import static java.util.Objects.requireNonNullElse;

import dev.solvi.engine.internal.coverage.ProbedOperands;
import dev.solvi.engine.internal.coverage.RunCoverage;
import dev.solvi.engine.internal.explain.Experiment;
import dev.solvi.engine.internal.explain.Experiment.Verdict;
import dev.solvi.engine.internal.model.StackTraces;
import dev.solvi.engine.internal.variant.VariantRunner;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.text.Ellipsis;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The result of one run of a test.
 *
 * @param signature the class and the line of what it threw; empty if it threw nothing
 */
record TestRun(Experiment.Observation observation, String signature) {

  /** JUnit 4 and Hamcrest give the expected and the actual value only in their messages. */
  private static final Pattern MISMATCH =
      Pattern.compile("[Ee]xpected: ?(?:is )?[<\"]?(.*?)[>\"]? but:? was:? ?[<\"]?(.*?)[>\"]?$");

  /** No site of the project's has this key. */
  private static final long ASSERTION_KEY = -1;

  private static final int MAX_MESSAGE = 300;

  private TestRun(Verdict verdict, String outcome, RunCoverage coverage, String signature) {
    this(new Experiment.Observation(verdict, outcome, coverage), signature);
  }

  /** The predicate tells the classes of the project and of its tests. */
  static TestRun of(VariantRunner.Monitored<JUnitLauncher.Report> watched, Predicate<String> owns) {
    RunCoverage coverage = watched.coverage();
    JUnitLauncher.Report report = watched.result();
    if (report == null) {
      return new TestRun(Experiment.Observation.halted(coverage), "");
    }
    Throwable failure = report.failure();
    if (failure == null) {
      boolean ran = !report.skipped() && !report.rows().isEmpty();
      String outcome = ran ? "" : "it is disabled, or an assumption does not hold";
      return new TestRun(ran ? Verdict.PASSED : Verdict.VOID, outcome, coverage, "");
    }
    String where = where(failure, owns);
    String signature = failure.getClass().getName() + where;
    if (!(failure instanceof AssertionError)) {
      String outcome = "threw " + oneLine(StackTraces.describe(failure, where));
      return new TestRun(Verdict.BROKE, outcome, coverage, signature);
    }
    String whole = requireNonNullElse(failure.getMessage(), "an assertion fails");
    String message = Ellipsis.after(MAX_MESSAGE, oneLine(whole));
    return new TestRun(
        Verdict.FAILED, message + where, withTheAssertion(coverage, message), signature);
  }

  /** The stack runs out on any line of a recursion, and on another each time. */
  private static String where(Throwable failure, Predicate<String> owns) {
    return Stream.of(failure.getStackTrace())
        .filter(
            frame -> owns.test(frame.getClassName()) && !(failure instanceof VirtualMachineError))
        .findFirst()
        .map(frame -> " at " + frame.getFileName() + ":" + frame.getLineNumber())
        .orElse("");
  }

  /** Returns one line, without JUnit 4's stack trace and the hashes that differ from run to run. */
  private static String oneLine(String message) {
    return message
        .replaceFirst("(?s)\\sStacktrace was: .*", "")
        .strip()
        .replaceAll("\\s*\\R\\s*", " ")
        .replaceAll("(?<=[\\w;])@[0-9a-f]{5,8}\\b", "");
  }

  /** An assertion is one more comparison, which the search can solve like the project's own. */
  private static RunCoverage withTheAssertion(RunCoverage seen, String message) {
    Matcher sides = MISMATCH.matcher(message);
    if (!sides.find()) {
      return seen;
    }
    BigDecimal expected = JsonReader.decimal(sides.group(1).replaceFirst("L$", ""));
    BigDecimal actual = JsonReader.decimal(sides.group(2).replaceFirst("L$", ""));
    if (expected == null || actual == null) {
      return seen;
    }

    // The places of a floating-point result say nothing of how fine an input's steps should be.
    return seen.comparing(
        List.of(new ProbedOperands(ASSERTION_KEY, actual.subtract(expected), 0L)));
  }

  /** Whether both have the same verdict, and any failure is of the same class and line. */
  boolean endsLike(TestRun other) {
    return verdict() == other.verdict() && signature.equals(other.signature);
  }

  Verdict verdict() {
    return observation.verdict();
  }

  boolean hung() {
    RunCoverage.Halt halt = observation.coverage().halt();
    return halt != null && halt.isAHang();
  }

  boolean timedOutOrCrashed() {
    RunCoverage.Halt halt = observation.coverage().halt();
    return halt != null && halt.isExpensiveToRepeat();
  }
}
