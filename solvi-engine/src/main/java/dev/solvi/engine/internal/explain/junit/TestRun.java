package dev.solvi.engine.internal.explain.junit;

import static java.util.Objects.requireNonNullElse;

import dev.solvi.engine.internal.coverage.ComparedValues;
import dev.solvi.engine.internal.coverage.RunCoverage;
import dev.solvi.engine.internal.explain.Experiment;
import dev.solvi.engine.internal.model.StackTraces;
import dev.solvi.engine.internal.variant.VariantRunner;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.text.Ellipsis;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One run of a test, judged.
 *
 * @param signature the kind and the place of its failure, without a message that may vary
 */
record TestRun(Experiment.Observation observation, String signature) {

  /** What JUnit, AssertJ and Hamcrest say of two values. */
  private static final Pattern MISMATCH =
      Pattern.compile("[Ee]xpected: ?(?:is )?[<\"]?(.*?)[>\"]? but:? was:? ?[<\"]?(.*?)[>\"]?$");

  /** No site of the project's has this key. */
  private static final long THE_ASSERTION = -1;

  private static final int MAX_MESSAGE = 300;

  /** The predicate tells the classes of the project and of its tests. */
  static TestRun of(VariantRunner.Watched<Platform.Report> watched, Predicate<String> owns) {
    RunCoverage footprint = watched.footprint();
    Platform.Report report = watched.result();
    if (report == null) {
      String halt = String.valueOf(footprint.halt());
      return new TestRun(
          new Experiment.Observation(Experiment.Verdict.BROKE, halt, footprint), "halted");
    }
    Throwable failure = report.failure();
    if (failure == null) {
      boolean ran = !report.skipped() && !report.rows().isEmpty();
      Experiment.Verdict verdict = ran ? Experiment.Verdict.PASSED : Experiment.Verdict.VOID;
      String outcome = ran ? "" : "it is disabled, or an assumption does not hold";
      return new TestRun(new Experiment.Observation(verdict, outcome, footprint), outcome);
    }
    String where = where(failure, owns);
    String message = plain(requireNonNullElse(failure.getMessage(), "an assertion fails"));
    Experiment.Observation observation =
        failure instanceof AssertionError
            ? new Experiment.Observation(
                Experiment.Verdict.FAILED,
                brief(message) + where,
                withTheAssertion(footprint, message))
            : new Experiment.Observation(
                Experiment.Verdict.BROKE,
                "threw " + plain(StackTraces.describe(failure, where)),
                footprint);
    return new TestRun(observation, failure.getClass().getName() + where);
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
  private static String plain(String message) {
    return message
        .replaceFirst("(?s)\\sStacktrace was: .*", "")
        .strip()
        .replaceAll("\\s*\\R\\s*", " ")
        .replaceAll("(?<=[\\w;])@[0-9a-f]{5,8}\\b", "");
  }

  private static String brief(String message) {
    return Ellipsis.after(MAX_MESSAGE, message);
  }

  /** An assertion is one more comparison, which the search can steer like the project's own. */
  private static RunCoverage withTheAssertion(RunCoverage seen, String message) {
    Matcher sides = MISMATCH.matcher(brief(message));
    if (!sides.find()) {
      return seen;
    }
    BigDecimal expected = JsonReader.decimal(sides.group(1).replaceFirst("L$", ""));
    BigDecimal actual = JsonReader.decimal(sides.group(2).replaceFirst("L$", ""));
    if (expected == null || actual == null) {
      return seen;
    }
    var operands = new ArrayList<>(seen.operands());
    // The places of a floating-point result say nothing of how fine an input's steps should be.
    operands.add(new ComparedValues(THE_ASSERTION, actual.subtract(expected), 0L));
    return new RunCoverage(
        seen.ways(), seen.path(), operands, seen.steps(), seen.halt(), seen.checkedForNull());
  }

  Experiment.Verdict verdict() {
    return observation.verdict();
  }

  boolean isCasualty() {
    RunCoverage.Halt halt = observation.footprint().halt();
    return halt != null && halt.costly();
  }
}
