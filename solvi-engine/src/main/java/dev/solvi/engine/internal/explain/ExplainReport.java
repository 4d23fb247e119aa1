package dev.solvi.engine.internal.explain;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.report.StreamedFile;
import dev.solvi.engine.internal.report.TestStatus;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.report.XmlSuite;
import dev.solvi.engine.internal.variant.InputDifference;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.JsonWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Writes {@code explain.json}, and the console and the XML of the {@code explain} goal. */
public final class ExplainReport {
  private static final String NAME = "explain.json";
  private static final int VERSION = 1;

  private ExplainReport() {}

  /** Writes the JSON file, an explanation to a line. */
  public static void writeJson(ModuleLayout layout, Path scratch, List<Explanation> explanations)
      throws IOException {
    writeJson(layout, scratch, List.of(), explanations, List.of());
  }

  private static void writeJson(
      ModuleLayout layout,
      Path scratch,
      List<String> earlier,
      List<Explanation> explanations,
      List<String> showValues)
      throws IOException {
    String head =
        "{\"version\":"
            + VERSION
            + (showValues.isEmpty()
                ? ""
                : ",\"showValues\":" + JsonWriter.compact(Json.array(showValues)));
    var draft = new StreamedFile(scratch.resolve(NAME));
    draft
        .text()
        .append(
            Stream.concat(
                    earlier.stream(), explanations.stream().map(it -> JsonWriter.compact(json(it))))
                .collect(joining(",\n", head + ",\"explanations\":[\n", "]}\n")));
    draft.publish("", layout.results().resolve(NAME));
  }

  /** Writes the reports on JUnit tests, which follow those on cases if the goal has made any. */
  public static GoalResult publishTests(
      ModuleLayout layout, Path scratch, List<Explanation> explanations, String summary)
      throws IOException {
    Path file = layout.results().resolve(NAME);
    var earlier = new ArrayList<String>();
    if (Files.exists(file)) {
      JsonReader.parse(Files.readString(file))
          .path("explanations")
          .forEach(it -> earlier.add(JsonWriter.compact(it)));
    }
    writeJson(layout, scratch, earlier, explanations, List.of());
    return tell(layout, scratch, explanations, summary, "tests.xml");
  }

  /** Writes all reports of the goal, which explains and does not gate. */
  public static GoalResult publish(
      ModuleLayout layout, Path scratch, List<Explanation> explanations, String summary)
      throws IOException {
    return publishDecisions(layout, scratch, explanations, summary, List.of());
  }

  /** Writes the same about a baseline's decisions, and notes which of their values it holds. */
  public static GoalResult publishDecisions(
      ModuleLayout layout,
      Path scratch,
      List<Explanation> explanations,
      String summary,
      List<String> showValues)
      throws IOException {
    writeJson(layout, scratch, List.of(), explanations, showValues);
    return tell(layout, scratch, explanations, summary, "explanations.xml");
  }

  private static GoalResult tell(
      ModuleLayout layout, Path scratch, List<Explanation> explanations, String summary, String xml)
      throws IOException {
    var lines = new ArrayList<GoalResult.Line>();
    var suite =
        new XmlSuite(
            "solvi.explain." + layout.name(),
            scratch,
            layout.xmlReports().resolve(ModuleLayout.xmlPrefix("explain") + xml));
    for (Explanation explanation : explanations) {
      var story = new ArrayList<String>();
      story.add(
          Text.printable(
              explanation.place()
                  + "  \""
                  + explanation.name()
                  + "\""
                  + (explanation.passes() ? " passes" : "")));
      if (!explanation.passes()) {
        story.add(Text.printable("  " + explanation.outcome()));
      }
      story.addAll(ExplanationText.of(explanation, true));
      suite.add(
          explanation.place().replaceFirst(":\\d+$", "") + ": " + explanation.name(),
          TestStatus.PASSED,
          0,
          "",
          story);
      story.add("");
      story.forEach(text -> lines.add(new GoalResult.Line(GoalResult.Level.INFO, text)));
    }
    suite.publish();
    return new GoalResult(GoalResult.Verdict.PASSED, summary, lines);
  }

  private static ObjectNode json(Explanation explanation) {
    ObjectNode json =
        Json.object()
            .put("name", explanation.name())
            .put("place", explanation.place())
            .put("ok", explanation.passes())
            .put("outcome", explanation.outcome())
            .put("tries", explanation.tries());
    json.putArray("passing")
        .addAll(explanation.passing().stream().map(ExplainReport::json).toList());
    json.putArray("failing")
        .addAll(explanation.failing().stream().map(ExplainReport::json).toList());
    json.set(
        "turning", explanation.turning() == null ? NullNode.instance : json(explanation.turning()));
    json.set("irrelevant", Json.array(explanation.irrelevant()));
    json.putArray("fallbacks")
        .addAll(
            explanation.fallbacks().stream()
                .map(fallback -> json(fallback.variant()).put("label", fallback.label()))
                .toList());
    if (explanation.vector() != null) {
      json.set("vector", json(explanation.vector()));
    }
    return json.set("notes", Json.array(explanation.notes()));
  }

  private static ObjectNode json(Explanation.Vector vector) {
    ObjectNode json = Json.object().put("name", vector.name());
    vector.values().forEach(json.putArray("values")::add);
    vector.shape().forEach(json.putArray("shape")::add);
    return json.put("loss", vector.loss()).put("measure", vector.measure());
  }

  private static ObjectNode json(Explanation.Variant variant) {
    ObjectNode json = Json.object();
    json.putArray("changes")
        .addAll(variant.changes().stream().map(InputDifference::toJson).toList());
    double distance = variant.distance();
    json.set(
        "distance",
        distance == Math.rint(distance)
            ? LongNode.valueOf((long) distance)
            : DoubleNode.valueOf(distance));
    if (variant.loss() != null) {
      json.put("loss", variant.loss());
    }
    json.put("outcome", variant.outcome())
        .put("parting", variant.parting() == null ? null : variant.parting().location());
    json.set("path", json(variant.path()));
    if (variant.test() != null) {
      json.put("test", variant.test());
    }
    if (!variant.source().isEmpty()) {
      json.set("source", json(variant.source()));
    }
    return json;
  }

  private static ArrayNode json(List<Explanation.Step> steps) {
    ArrayNode json = Json.array();
    steps.forEach(
        step -> json.addArray().add(step.mark().name().toLowerCase(Locale.ROOT)).add(step.text()));
    return json;
  }
}
