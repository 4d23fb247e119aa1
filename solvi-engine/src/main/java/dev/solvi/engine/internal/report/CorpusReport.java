package dev.solvi.engine.internal.report;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.internal.json.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Renders the checks of corpora for the console, {@code test.json} and the XML suites. */
public final class CorpusReport {
  static final int ON_CONSOLE = 10;

  private static final int IN_XML = 200;

  private final ModuleLayout layout;
  private final String pin;
  private final List<CorpusResult> results;

  /** The command is the one that runs the test goal again. */
  public CorpusReport(ModuleLayout layout, String command, List<CorpusResult> results) {
    this.layout = layout;
    this.pin = (command.isEmpty() ? "mvn solvi:test" : command).replaceFirst(":test\\b", ":pin");
    this.results = results;
  }

  List<CorpusResult> results() {
    return results;
  }

  boolean ok() {
    return results.stream().allMatch(CorpusResult::ok);
  }

  /** Returns the outcome of the cases with that of the corpora. */
  public GoalResult addTo(GoalResult cases) {
    if (results.isEmpty()) {
      return cases;
    }
    var page = new ConsoleLines();
    results.forEach(result -> tell(result, page));
    boolean ranCases =
        cases.verdict() != GoalResult.Verdict.NOTHING
            && cases.verdict() != GoalResult.Verdict.UNMATCHED;
    GoalResult.Verdict verdict = ranCases ? cases.verdict() : GoalResult.Verdict.PASSED;
    return new GoalResult(
        ok() || verdict == GoalResult.Verdict.BROKEN ? verdict : GoalResult.Verdict.FAILED,
        (ranCases ? cases.summary() + "; " : "") + summary(),
        Stream.concat(cases.lines().stream(), page.lines().stream()).toList());
  }

  private void tell(CorpusResult result, ConsoleLines page) {
    CorpusFailureText stories = stories(result, ON_CONSOLE);
    if (result.errors().isEmpty()) {
      page.add(
          GoalResult.Level.INFO,
          stories.path()
              + ": "
              + counts(List.of(result))
              + " (pinned answers show stability, not correctness)");
    }
    page.add(GoalResult.Level.INFO, stories.table(CorpusFailureText::ceiling));
    result
        .warnings()
        .forEach(warning -> page.add(GoalResult.Level.WARN, stories.path() + ": " + warning));
    for (CorpusResult.Perturbed perturbed : result.perturbations()) {
      if (perturbed.ok() && perturbed.counts().anyMatch(CorpusResult.Count::isBelow)) {
        page.add(
            GoalResult.Level.INFO,
            "  the ceiling of \"" + perturbed.name() + "\" can fall: " + pin);
      }
    }
    page.paragraph(GoalResult.Level.ERROR, ofRows(stories));
    result
        .perturbations()
        .forEach(perturbed -> page.paragraph(GoalResult.Level.ERROR, of(perturbed, stories)));
  }

  private CorpusFailureText stories(CorpusResult result, int cap) {
    return new CorpusFailureText(result, layout.onConsole(result.file()), cap);
  }

  private List<String> ofRows(CorpusFailureText stories) {
    var lines = new ArrayList<>(stories.faults());
    lines.addAll(stories.moves());
    if (!stories.moves().isEmpty()) {
      lines.add("  if intended: " + pin);
    }
    return lines;
  }

  private List<String> of(CorpusResult.Perturbed perturbed, CorpusFailureText stories) {
    if (!perturbed.isSound() || perturbed.ok()) {
      return stories.faults(perturbed);
    }
    var lines = new ArrayList<>(stories.excess(perturbed));
    lines.add(
        lines.isEmpty()
            ? stories.heading(perturbed) + " lacks a ceiling; set it with " + pin
            : "  if it cannot be helped: " + pin + " -Dsolvi.force");
    return lines;
  }

  private String summary() {
    long unusable = results.stream().filter(result -> !result.errors().isEmpty()).count();
    List<CorpusResult.Perturbed> all =
        results.stream().flatMap(result -> result.perturbations().stream()).toList();
    long failed = all.stream().filter(perturbed -> !perturbed.ok()).count();
    var summary = new StringJoiner("; ");
    if (unusable < results.size()) {
      summary.add(counts(results));
    }
    if (!all.isEmpty()) {
      summary.add(
          Text.count(all.size(), "perturbation")
              + ": "
              + (all.size() - failed)
              + " held"
              + (failed > 0 ? ", " + failed + " failed" : ""));
    }
    if (unusable > 0) {
      summary.add(Text.count(unusable, "corpus file") + " could not be run");
    }
    return summary.toString();
  }

  private static String counts(List<CorpusResult> results) {
    int moved = results.stream().mapToInt(result -> result.moved().count()).sum();
    int unpinned = results.stream().mapToInt(result -> result.unpinned().count()).sum();
    int faulty = results.stream().mapToInt(result -> result.faulty().count()).sum();
    int rows = results.stream().mapToInt(CorpusResult::rows).sum();
    return Text.count(rows, "corpus row")
        + ": "
        + Text.number(rows - moved - unpinned - faulty)
        + " stable"
        + (moved > 0 ? ", " + Text.number(moved) + " moved" : "")
        + (unpinned > 0 ? ", " + Text.number(unpinned) + " never pinned" : "")
        + (faulty > 0 ? ", " + Text.count(faulty, "error") : "");
  }

  /** The rows are one test, and so is each perturbation. */
  void addTo(XmlSuite suite, CorpusResult result) throws IOException {
    CorpusFailureText stories = stories(result, IN_XML);
    add(
        suite,
        "rows are stable, which does not say correct",
        stories.faults().isEmpty(),
        ofRows(stories));
    for (CorpusResult.Perturbed perturbed : result.perturbations()) {
      add(suite, "perturbation: " + perturbed.name(), perturbed.isSound(), of(perturbed, stories));
    }
  }

  private static void add(XmlSuite suite, String test, boolean sound, List<String> story)
      throws IOException {
    if (story.isEmpty()) {
      suite.add(test, CaseResult.Kind.PASSED, 0, "", story);
    } else {
      suite.add(
          test, sound ? CaseResult.Kind.FAILED : CaseResult.Kind.ERROR, 0, story.get(0), story);
    }
  }

  JsonNode toJson() {
    ArrayNode all = Json.array();
    for (CorpusResult result : results) {
      String path = layout.inModule(result.file());
      ObjectNode json =
          all.addObject().put("path", path).put("ok", result.ok()).put("asserts", "stability");
      json.put("error", new FileResult(result.errors(), List.of(), List.of(), 0).error(path));
      json.put("rows", result.rows()).put("stable", result.stable());
      put(json, "moved", result.moved());
      put(json, "unpinned", result.unpinned());
      put(json, "errors", result.faulty());
      ArrayNode perturbations = json.putArray("perturbations");
      result.perturbations().forEach(perturbed -> put(perturbations.addObject(), perturbed));
    }
    return all;
  }

  private static void put(ObjectNode json, CorpusResult.Perturbed perturbed) {
    CorpusResult.Count critical =
        requireNonNullElse(
            perturbed.critical(), new CorpusResult.Count(CorpusResult.Listed.NONE, null));
    json.put("name", perturbed.name())
        .put("ok", perturbed.ok())
        .put("altered", perturbed.altered());
    json.put("ceiling", perturbed.moved().ceiling()).put("criticalCeiling", critical.ceiling());
    put(json, "moved", perturbed.moved().rows());
    put(json, "critical", critical.rows());
    put(json, "errors", perturbed.faulty());
  }

  private static void put(ObjectNode json, String key, CorpusResult.Listed rows) {
    json.put(key, rows.count()).set(key + "Rows", Json.array(rows.first()));
  }
}
