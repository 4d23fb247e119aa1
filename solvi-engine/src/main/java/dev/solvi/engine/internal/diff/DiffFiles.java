package dev.solvi.engine.internal.diff;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.diff.where.Where;
import dev.solvi.engine.internal.edits.EditText;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.report.SuiteTestStatus;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.report.XmlSuite;
import dev.solvi.engine.internal.report.XmlSuites;
import dev.solvi.engine.internal.subject.Steps;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.PlainJson;
import dev.solvi.internal.text.TextFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** A diff's result as JSON, Markdown and XML. */
record DiffFiles(ModuleLayout layout, Path scratch) {
  private static final int VERSION = 1;

  /** Writes everything. The suite's name tells one shard's XML from another's. */
  void publish(DiffResult result, ObjectNode shownValues, String suite) throws IOException {

    TextFiles.replace(
        layout.results().resolve("diff.json"),
        (JsonWriter.compact(json(result).setAll(shownValues)) + "\n").getBytes(UTF_8));
    TextFiles.replace(layout.results().resolve("diff.md"), DiffMarkdown.of(result).getBytes(UTF_8));
    xml(result, suite).publish();
  }

  private static ObjectNode json(DiffResult result) {
    DiffResult.Totals totals = result.totals();
    ObjectNode json =
        Json.object()
            .put("version", VERSION)
            .put("ok", result.ok())
            .put("baseline", result.baseline());
    json.put("newest", Objects.toString(result.newest(), null))
        .put("read", totals.read())
        .put("same", totals.same())
        .put("changed", totals.changed());
    json.put("accepted", totals.accepted())
        .put("errors", totals.errors())
        .put("filtered", totals.filtered());
    addFindings(json, result.groups(), result.obstacles());
    json.set("newQuestions", Json.array(result.newQuestions()));
    json.set("unstable", Json.array(result.unstable()));
    json.set("notCompared", Json.array(result.notCompared()));
    json.putObject("defaults")
        .put("decisions", result.defaults().decisions())
        .set("inputs", Json.array(result.defaults().inputs()));
    json.put("otherLines", result.reading().otherLines());
    json.set("notes", Json.array(result.notes()));
    json.set("faults", Json.array(result.faults()));
    json.set("warnings", Json.array(result.warnings()));
    json.set("advice", Json.array(result.advice()));
    json.set("showValues", Json.array(result.showValues()));
    ArrayNode catalogs = json.putArray("catalogs");
    result.catalogs().forEach(catalog -> catalogs.add(json(catalog)));
    return json.setAll(result.impact().json());
  }

  static void addFindings(
      ObjectNode json, List<DiffResult.Group> groups, List<DiffResult.Obstacle> notRerun) {
    ArrayNode open = json.putArray("groups");
    ArrayNode accepted = json.putArray("acceptedGroups");
    for (DiffResult.Group group : groups) {
      ObjectNode entry =
          (group.reason() == null ? open : accepted)
              .addObject()
              .put("system", group.kind().system());
      entry.setAll(change(group.kind()));
      for (int i = 0; i < group.kind().causes().size(); i++) {
        ((ObjectNode) entry.path("causes").get(i))
            .put("text", group.kind().causes().get(i).describe());
      }
      entry.put("count", group.count()).set("examples", texts(group.examples()));
      entry.put("change", group.transition()).put("because", group.causes());
      entry.setAll(Where.json(group.where()));
      if (group.isNumeric()) {
        entry.set("shift", PlainJson.tree(group.shift()));
        ArrayNode histogram = entry.putArray("histogram");
        group
            .histogram()
            .forEach(
                bin -> histogram.addObject().put("upTo", bin.upTo()).put("count", bin.count()));
      }
      if (group.reason() != null) {
        entry.put("reason", group.reason());
      }
    }
    ArrayNode obstacles = json.putArray("notRerun");
    notRerun.forEach(
        obstacle ->
            obstacles
                .addObject()
                .put("reason", obstacle.reason())
                .put("count", obstacle.count())
                .set("examples", texts(obstacle.examples())));
  }

  private static JsonNode texts(List<GroupCounter.Occurrence> examples) {
    return Json.array(examples.stream().map(String::valueOf).toList());
  }

  private static JsonNode json(DiffResult.Catalog catalog) {
    ObjectNode json = Json.object().put("system", catalog.system());
    ArrayNode parts = json.putArray("parts");
    for (Steps.Declared part : catalog.parts()) {
      ObjectNode entry = parts.addObject().put("name", part.name()).put("kind", part.kind());
      entry.set("reads", Json.array(part.reads()));
      entry.set("forces", Json.array(part.forces()));
    }
    return json;
  }

  /**
   * Returns the keys that a group in {@code diff.json} and a change in {@code diff.jsonl} share.
   */
  static ObjectNode change(ChangeKind kind) {
    ObjectNode change =
        Json.object()
            .put("question", kind.question())
            .put("old", kind.before())
            .put("new", kind.after());
    ArrayNode causes = change.putArray("causes");
    for (ChangeCause cause : kind.causes()) {
      ObjectNode entry = causes.addObject().put("name", cause.name()).put("why", cause.word());
      EditText edit = cause.edit();
      if (edit != null && !edit.file().isEmpty()) {
        entry.put("file", edit.file());
      }
      if (edit != null && edit.line() > 0) {
        entry.put("line", edit.line());
      }
    }
    return change;
  }

  private XmlSuite xml(DiffResult result, String name) throws IOException {
    var suite = new XmlSuites(layout, scratch, "diff").open(name);
    List<String> overview =
        Stream.of(List.of(result.headline(), result.counts()), result.faults(), result.warnings())
            .flatMap(List::stream)
            .toList();
    suite.add(
        "(the baseline)",
        result.faults().isEmpty() ? SuiteTestStatus.PASSED : SuiteTestStatus.ERROR,
        0,
        String.join("; ", result.faults()),
        overview);
    for (DiffResult.Group group : result.groups()) {
      ChangeKind kind = group.kind();
      // Without counts or lines, so that a CI server sees the same test from run to run.
      String causes =
          kind.causes().stream()
              .map(cause -> (cause.name() + " " + cause.word()).strip())
              .distinct()
              .collect(joining(", "));
      String test =
          result.question(group)
              + ": "
              + kind.before()
              + " -> "
              + kind.after()
              + " ("
              + causes
              + ")"
              + (group.reason() == null ? "" : ", accepted");
      String message =
          Text.count(group.count(), "decision")
              + " changed: "
              + group.transition()
              + "; "
              + group.causes();
      boolean passes = group.reason() != null || result.changesTolerated();
      suite.add(
          test,
          passes ? SuiteTestStatus.PASSED : SuiteTestStatus.FAILED,
          0,
          message,
          body(message, group.examples(), passes ? List.of() : result.advice()));
    }
    for (DiffResult.Obstacle obstacle : result.obstacles()) {
      String message =
          Text.count(obstacle.count(), "decision") + " could not be re-run: " + obstacle.reason();
      suite.add(
          obstacle.reason(),
          result.errorsTolerated() ? SuiteTestStatus.PASSED : SuiteTestStatus.ERROR,
          0,
          message,
          body(message, obstacle.examples(), List.of()));
    }
    return suite;
  }

  private static List<String> body(
      String message, List<GroupCounter.Occurrence> examples, List<String> advice) {
    return Stream.of(
            Stream.of(message), examples.stream().map(example -> "  " + example), advice.stream())
        .flatMap(lines -> lines)
        .toList();
  }
}
