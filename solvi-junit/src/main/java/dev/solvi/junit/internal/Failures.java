package dev.solvi.junit.internal;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.cases.CaseConsole;
import dev.solvi.engine.internal.cases.CaseResult;
import dev.solvi.engine.internal.compare.CaseVerdict;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Flaw;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.report.RerunAdvice;
import dev.solvi.engine.internal.report.TestStatus;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.opentest4j.AssertionFailedError;

/** Turns results into what JUnit reports, in the words of the plugin's console. */
final class Failures {
  /** What kept a case or a file from being judged. Surefire counts it as an error. */
  static final class SolviError extends RuntimeException {
    SolviError(String message, @Nullable Throwable cause) {
      super(message, cause);
      setStackTrace(new StackTraceElement[0]);
    }
  }

  /** What the judge saw of a case. */
  record Verdict(Example theCase, CaseVerdict findings) {}

  private Failures() {}

  /**
   * Tells a case that did not pass. Wrong answers come as expected and actual, for an IDE's diff.
   */
  static Throwable ofCase(
      ModuleLayout layout,
      Class<?> marker,
      Path file,
      CaseResult result,
      @Nullable Verdict verdict) {
    var console = new CaseConsole(layout, stories(marker));
    console.start(file);
    console.add(result);
    String story = errorsOf(console.result(null));
    Throwable thrown = verdict == null ? null : verdict.findings().thrown();
    if (result.status() == TestStatus.ERROR) {
      return new SolviError(story, thrown);
    }
    Map<String, JsonNode> corrections =
        verdict == null ? Map.of() : verdict.findings().corrections(verdict.theCase());
    if (verdict == null || corrections.isEmpty()) {
      return bare(new AssertionFailedError(story, thrown));
    }
    var expected = new StringJoiner("\n");
    var actual = new StringJoiner("\n");
    verdict
        .theCase()
        .expectation()
        .answers()
        .forEach(
            (question, written) -> {
              JsonNode answer = corrections.get(question);
              if (answer != null) {
                addLines(expected, question, written.value());
                addLines(actual, question, answer);
              }
            });
    return bare(new AssertionFailedError(story, expected.toString(), actual.toString()));
  }

  /** Returns the teller whose failures end with the command that runs one case again. */
  static RerunAdvice stories(Class<?> marker) {
    String name = marker.getName().substring(marker.getName().lastIndexOf('.') + 1);
    return new RerunAdvice(
        Marker.MAVEN, "mvn test -Dtest=" + (name.contains("$") ? "'" + name + "'" : name), null);
  }

  /** Gives each member of an object a line, in the order of their names, as a diff needs. */
  private static void addLines(StringJoiner lines, String path, JsonNode value) {
    if (!value.isObject() || value.isEmpty()) {
      lines.add(path + ": " + JsonWriter.spaced(value));
      return;
    }
    var members = new TreeMap<String, JsonNode>();
    Json.members(value).forEach(member -> members.put(member.getKey(), member.getValue()));
    members.forEach((key, member) -> addLines(lines, path + "." + key, member));
  }

  static String ofFile(ModuleLayout layout, Path file, List<Flaw> faults) {
    return faults.stream()
        .map(
            fault ->
                Text.printable(
                    layout.onConsole(file) + ":" + fault.line() + "  " + fault.message()))
        .collect(joining("\n"));
  }

  /** Tells a corpus or fuzzing that went wrong. */
  static Throwable of(GoalResult outcome) {
    return bare(new AssertionFailedError(errorsOf(outcome)));
  }

  private static String errorsOf(GoalResult outcome) {
    return linesOf(outcome, GoalResult.Level.ERROR);
  }

  static String linesOf(GoalResult outcome, GoalResult.Level level) {
    return outcome.lines().stream()
        .filter(line -> line.level() == level)
        .map(GoalResult.Line::text)
        .collect(joining("\n"))
        .strip();
  }

  /** The frames would all be solvi's, and bury the story. */
  private static Throwable bare(Throwable failure) {
    failure.setStackTrace(new StackTraceElement[0]);
    return failure;
  }
}
