package dev.solvi.engine.internal.report;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Adds what fuzzing came to to each report of a run of cases. */
public final class FuzzReport {
  private static final String ADVICE =
      "If an exception is the code's way of saying no, list it in the file's \"rejects\". If a value cannot occur, bound it in solvi.ranges.";
  private static final int MAX_FINDINGS = 10;
  private static final int MAX_LINES = 8;
  private static final int MAX_CASE_LENGTH = 4_000;

  private final ModuleLayout layout;
  private final FailureText stories;
  private final FuzzResult result;

  public FuzzReport(ModuleLayout layout, FailureText stories, FuzzResult result) {
    this.layout = layout;
    this.stories = stories;
    this.result = result;
  }

  boolean ok() {
    return result.ok();
  }

  /** Returns the cases' outcome with the findings. */
  public GoalResult addTo(GoalResult cases) {
    if (isEmpty()) {
      return cases;
    }
    var lines = new ArrayList<>(cases.lines());
    add(lines, GoalResult.Level.INFO, coverage());
    add(lines, GoalResult.Level.WARN, result.notes());
    add(lines, GoalResult.Level.WARN, result.warnings(), "more warning");
    add(lines, GoalResult.Level.ERROR, result.findings(), "more finding");
    if (!result.findings().isEmpty()) {
      add(lines, GoalResult.Level.INFO, List.of("", ADVICE));
    }
    add(lines, GoalResult.Level.ERROR, result.errors());
    String summary =
        cases.summary()
            + "; "
            + Text.count(result.runs(), "fuzzed input")
            + ": "
            + (result.findings().isEmpty()
                ? "no finding"
                : Text.count(result.findings().size(), "finding"))
            + (result.warnings().isEmpty()
                ? ""
                : ", " + Text.count(result.warnings().size(), "warning"))
            + (result.errors().isEmpty() ? "" : ", and fuzzing was not completed");
    return new GoalResult(
        result.ok() || cases.verdict() == GoalResult.Verdict.BROKEN
            ? cases.verdict()
            : GoalResult.Verdict.FAILED,
        summary,
        lines);
  }

  private List<String> coverage() {
    var lines = new ArrayList<String>();
    lines.add("");
    lines.add(
        "Fuzzed with seed %d: %s of %s got past the binder, and the code refused %s of those"
            .formatted(
                result.seed(),
                Text.number(result.bound()),
                Text.count(result.runs(), "input"),
                Text.number(result.refused())));
    if (result.branches() > 0) {
      lines.add(
          "Branches reached: "
              + Text.number(result.branchesReached())
              + " of "
              + Text.number(result.branches())
              + (result.unreached().isEmpty() ? "" : "; nothing took one at"));
    }
    result.unreached().stream().limit(MAX_LINES).forEach(line -> lines.add("  " + line));
    if (result.unreached().size() > MAX_LINES) {
      lines.add("  " + stories.remainder(result.unreached().size() - MAX_LINES, "more line"));
    }
    return lines;
  }

  private void add(
      List<GoalResult.Line> lines,
      GoalResult.Level level,
      List<FuzzResult.Finding> findings,
      String noun) {
    for (FuzzResult.Finding finding :
        findings.subList(0, Math.min(findings.size(), MAX_FINDINGS))) {
      add(lines, GoalResult.Level.INFO, List.of(""));
      add(lines, level, story(finding));
    }
    if (findings.size() > MAX_FINDINGS) {
      add(lines, level, List.of(stories.remainder(findings.size() - MAX_FINDINGS, noun)));
    }
  }

  private static void add(List<GoalResult.Line> lines, GoalResult.Level level, List<String> texts) {
    texts.forEach(text -> lines.add(new GoalResult.Line(level, Text.printable(text))));
  }

  private List<String> story(FuzzResult.Finding finding) {
    var lines = new ArrayList<String>();
    lines.add(
        layout.onConsole(finding.file())
            + ":"
            + finding.line()
            + "  fuzzing \""
            + finding.origin()
            + "\"");
    lines.add("  " + finding.problem());
    lines.add(
        "  with "
            + (finding.changes().isEmpty()
                ? "the case's own input"
                : InputDifference.describe(finding.changes()))
            + (finding.count() > 1 ? "; " + Text.count(finding.count(), "input") + " in all" : ""));
    String asCase = JsonWriter.spaced(finding.asCase());
    lines.add(
        "  as a case: "
            + (asCase.length() <= MAX_CASE_LENGTH
                ? asCase
                : "too long to show"
                    + stories.report().map(file -> "; it is in " + file).orElse("")));
    stories
        .again(
            " -Dsolvi.fuzz=" + result.perCase() + " -Dsolvi.seed=" + result.seed(),
            finding.origin())
        .ifPresent(lines::add);
    return lines;
  }

  /** Adds a test for each finding, or one that passes. Their names are free of the seed. */
  void addTo(XmlSuite suite) throws IOException {
    for (FuzzResult.Finding finding : result.findings()) {
      suite.add(
          finding.title(),
          CaseResult.Kind.FAILED,
          0,
          finding.problem(),
          Stream.concat(story(finding).stream(), finding.stackTrace().stream()).toList());
    }
    if (!result.errors().isEmpty()) {
      suite.add("fuzzing", CaseResult.Kind.ERROR, 0, result.errors().get(0), result.errors());
    } else if (result.findings().isEmpty()) {
      suite.add(
          "fuzzing",
          CaseResult.Kind.PASSED,
          0,
          "",
          Stream.concat(
                  coverage().stream().skip(1),
                  result.warnings().stream().flatMap(warning -> story(warning).stream()))
              .toList());
    }
  }

  boolean isEmpty() {
    return result.runs() == 0 && result.ok();
  }

  ObjectNode toJson() {
    ObjectNode json = Json.object().put("runs", result.runs());
    json.putArray("findings").addAll(result.findings().stream().map(this::json).toList());
    if (isEmpty()) {
      return json;
    }
    json.putArray("warnings").addAll(result.warnings().stream().map(this::json).toList());
    json.put("seed", result.seed()).put("bound", result.bound()).put("refused", result.refused());
    json.put("branches", result.branches()).put("branchesReached", result.branchesReached());
    json.set(
        "unreached", Json.array(result.unreached().stream().map(SourceLine::location).toList()));
    return json.set("errors", Json.array(result.errors()));
  }

  private ObjectNode json(FuzzResult.Finding finding) {
    ObjectNode json = Json.object().put("problem", finding.problem());
    json.set("state", finding.asCase().path("state"));
    json.put("path", layout.inModule(finding.file()))
        .put("origin", finding.origin())
        .put("count", finding.count());
    json.putArray("changes")
        .addAll(finding.changes().stream().map(InputDifference::toJson).toList());
    return json.set("case", finding.asCase());
  }
}
