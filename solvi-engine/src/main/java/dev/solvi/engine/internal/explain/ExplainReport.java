package dev.solvi.engine.internal.explain;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.model.EnumWords;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.report.ConsoleLines;
import dev.solvi.engine.internal.report.JsonResultFile;
import dev.solvi.engine.internal.report.SourceExcerpt;
import dev.solvi.engine.internal.report.SuiteTestStatus;
import dev.solvi.engine.internal.report.XmlSuite;
import dev.solvi.engine.internal.run.GoalContext;
import dev.solvi.engine.internal.variant.VariantDifference;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.JsonWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Writes {@code explain.json}, and the console and the XML of the {@code explain} goal. */
public final class ExplainReport {
  private static final String GOAL = "explain";
  private static final int VERSION = 1;

  /** A longer input would take the page's room from its explanation. */
  private static final int MAX_INPUT = 20_000;

  private final ModuleLayout layout;
  private final Path scratch;
  private final List<Explanation> explanations;

  public ExplainReport(GoalContext context, List<Explanation> explanations) {
    this.layout = context.layout();
    this.scratch = context.scratch();
    this.explanations = explanations;
  }

  /** Writes all reports of the goal, and notes which values of a baseline they hold. */
  public GoalResult publish(String summary, List<String> showValues) throws IOException {
    writeJson(List.of(), showValues);
    return print(summary, "explanations");
  }

  /** Writes the reports on JUnit tests, which follow those on cases if the goal has made any. */
  public GoalResult publishTests(String summary) throws IOException {
    Path file = layout.results().resolve(GOAL + ".json");
    JsonNode earlier =
        Files.exists(file) ? JsonReader.parse(Files.readString(file)) : Json.object();
    var showValues = new ArrayList<String>();
    earlier.path("showValues").forEach(name -> showValues.add(name.asText()));
    writeJson(earlier.path("explanations"), showValues);
    return print(summary, "tests");
  }

  /** Writes the JSON file, with the explanations after the earlier ones. */
  public void writeJson(Iterable<JsonNode> earlier, List<String> showValues) throws IOException {
    ObjectNode head = Json.object().put("version", VERSION);
    var out = new JsonResultFile(layout, scratch, GOAL);
    out.open(
        showValues.isEmpty() ? head : head.set("showValues", Json.array(showValues)),
        "explanations");
    for (JsonNode explanation : earlier) {
      out.add(explanation);
    }
    for (Explanation explanation : explanations) {
      out.add(json(explanation));
    }
    out.close(Json.object());
  }

  private GoalResult print(String summary, String xml) throws IOException {
    var console = new ConsoleLines();
    Path target = layout.xmlReports().resolve(ModuleLayout.xmlPrefix(GOAL) + xml + ".xml");
    var suite = new XmlSuite("solvi.explain." + layout.name(), scratch, target);
    for (Explanation it : explanations) {
      String heading = it.place() + "  \"" + it.name() + "\"";
      var lines =
          new ArrayList<>(
              it.passes() ? List.of(heading + " passes") : List.of(heading, "  " + it.outcome()));
      lines.addAll(it.lines(true));
      suite.add(it.place().file() + ": " + it.name(), SuiteTestStatus.PASSED, 0, "", lines);
      console.add(GoalResult.Level.INFO, lines).info("");
    }
    suite.publish();
    return new GoalResult(GoalResult.Verdict.PASSED, summary, console.lines());
  }

  private static ObjectNode json(Explanation explanation) {
    ObjectNode json =
        Json.object()
            .put("name", explanation.name())
            .put("place", explanation.place().toString())
            .put("ok", explanation.passes())
            .put("outcome", explanation.outcome())
            .put("tries", explanation.tries());
    JsonNode input = explanation.input();
    if (input != null
        && !input.isEmpty()
        && explanation.vector() == null
        && JsonWriter.compact(input).length() <= MAX_INPUT) {
      json.set("input", input);
    }
    json.set("passing", json(explanation.passing(), explanation));
    json.set("failing", json(explanation.failing(), explanation));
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

  private static ArrayNode json(List<Explanation.Variant> variants, Explanation of) {
    ArrayNode json = Json.array();
    variants.forEach(
        it -> json.add(of.isRepeatedBy(it) ? json(it).put("repeats", true) : json(it)));
    return json;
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
        .addAll(variant.changes().stream().map(VariantDifference::toJson).toList());
    double distance = variant.distance();
    json.set(
        "distance",
        distance == Math.rint(distance)
            ? LongNode.valueOf((long) distance)
            : DoubleNode.valueOf(distance));
    if (variant.loss() != null) {
      json.put("loss", variant.loss());
    }
    SourceExcerpt parting = variant.parting();
    json.put("outcome", variant.outcome())
        .put("parting", parting == null ? null : parting.location());
    if (parting != null) {
      json.putArray("partsAt").add(parting.file()).add(parting.line());
    }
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
    for (Explanation.Step step : steps) {
      ArrayNode parts = json.addArray().add(EnumWords.of(step.mark())).add(step.text());
      if (step.source() != null) {
        parts.add(step.source().file()).add(step.source().line());
      }
    }
    return json;
  }
}
