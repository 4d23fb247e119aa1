package dev.solvi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.Sha256;
import dev.solvi.internal.json.VersionException;
import dev.solvi.internal.text.TimeParser;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;

/**
 * The JSON of a {@link Trace} and the hashes over it, as {@code docs/formats.md} specifies them.
 *
 * <p>Members are written in the order of their keys and defaults are left out, so that the same
 * code gives the canonical form.
 */
final class TraceFormat {
  private static final int VERSION = 1;

  /** The levels above a step's value: the trace, its steps, the step. */
  static final int ENVELOPE = 3;

  private TraceFormat() {}

  static String write(Trace trace) {
    List<String> links = trace.links();
    var out =
        new StringBuilder(4096).append("{\"version\":").append(VERSION).append(",\"header\":{");
    header(out, trace, false).append(",\"hash\":\"").append(links.get(0)).append("\"},\"steps\":[");
    for (int i = 0; i < trace.steps().size(); i++) {
      step(out.append(i == 0 ? "{" : ",{"), trace.steps().get(i), false);
      out.append(",\"hash\":\"").append(links.get(i + 1)).append("\"}");
    }
    JsonWriter.texts(out.append("],\"skipped\":"), trace.skipped())
        .append(",\"hash\":\"")
        .append(trace.hash());
    out.append("\",\"fingerprints\":").append(trace.fingerprints().json());
    return out.append('}').toString();
  }

  /** Computes the chain from the trace's content. */
  static List<String> links(Trace trace) {
    var links = new ArrayList<String>(trace.steps().size() + 2);
    var text = new StringBuilder(1024);
    String last = Sha256.of(header(text.append('{'), trace, true).append('}'));
    links.add(last);
    for (Step step : trace.steps()) {
      text.setLength(0);
      last = Sha256.of(step(text.append(last).append('{'), step, true).append('}'));
      links.add(last);
    }
    text.setLength(0);
    links.add(Sha256.of(JsonWriter.texts(text.append(last), trace.skipped())));
    return links;
  }

  private static StringBuilder header(StringBuilder out, Trace trace, boolean canonical) {
    Trace.Header header = trace.header;
    out.append("\"catalog\":\"").append(trace.fingerprints().catalog());
    instant(out.append("\",\"clock\":"), header.clock());
    JsonWriter.append(out.append(",\"input\":"), header.input(), canonical);
    JsonWriter.texts(out.append(",\"questions\":"), header.questions());
    JsonWriter.quote(out.append(",\"system\":"), header.system());
    return JsonWriter.quote(out.append(",\"zone\":"), header.clock().getZone().getId());
  }

  /** Appends the text of {@link Instant#toString} in quotes, in a third of the time. */
  static StringBuilder instant(StringBuilder out, ZonedDateTime time) {
    var utc = LocalDateTime.ofEpochSecond(time.toEpochSecond(), time.getNano(), ZoneOffset.UTC);
    boolean wholeMinute = utc.getSecond() == 0 && utc.getNano() == 0;
    return out.append('"')
        .append(utc.toLocalDate())
        .append('T')
        .append(utc.toLocalTime())
        .append(wholeMinute ? ":00Z\"" : "Z\"");
  }

  static StringBuilder step(StringBuilder out, Step step, boolean canonical) {
    boolean plain =
        step.outcome() == Step.Outcome.RETURNED
            && step.evidence.equals(ClaimEvidence.NONE)
            && step.error().isEmpty()
            && !step.rejectedInput;
    out.append(plain ? step.label.json() : inFull(step));
    return step.json.isNull()
        ? out
        : JsonWriter.append(out.append(",\"value\":"), step.json, canonical);
  }

  /** Returns the members of a step, except its value, where they are more than its label. */
  private static String inFull(Step step) {
    ObjectNode tree = Json.object().put("name", step.name()).set("reads", Json.array(step.reads()));
    if (step.confidence() != 1) {
      tree.put("confidence", step.confidence());
    }
    if (step.outcome() != Step.Outcome.RETURNED) {
      tree.put("outcome", Names.word(step.outcome()));
    }
    if (!step.probabilities().isEmpty()) {
      step.probabilities().forEach(tree.putObject("probabilities")::put);
    }
    if (step.rejectedInput) {
      tree.put("typeRejected", true);
    }
    step.error().ifPresent(error -> tree.put("error", error));
    step.model()
        .ifPresent(
            model -> tree.putObject("model").put("id", model.id()).put("version", model.version()));
    step.quote().ifPresent(quote -> tree.set("quote", tree(quote)));
    String object = JsonWriter.canonical(tree);
    return object.substring(1, object.length() - 1);
  }

  private static JsonNode tree(Quote quote) {
    return Json.object()
        .put("source", quote.source())
        .put("start", quote.start())
        .put("end", quote.end());
  }

  static Trace read(String json) {
    JsonNode tree = JsonReader.parse(json, ENVELOPE);
    requireVersion(tree, "trace", VERSION);
    JsonNode header = member(tree, "header", JsonNodeType.OBJECT);
    Trace.Body body = readBody(tree);
    if (!body.fingerprints().catalog().equals(text(header, "catalog"))) {
      throw new IllegalArgumentException("the trace's fingerprints were altered");
    }
    var links = new ArrayList<>(List.of(text(header, "hash")));
    tree.get("steps").forEach(step -> links.add(text(step, "hash")));
    links.add(text(tree, "hash"));
    return new Trace(
        new Trace.Header(
            text(header, "system"),
            time(header, "clock"),
            texts(header, "questions"),
            member(header, "input", JsonNodeType.OBJECT)),
        () -> body,
        links);
  }

  static void requireVersion(JsonNode tree, String what, int known) {
    int version = member(tree, "version", JsonNodeType.NUMBER).intValue();
    if (version != known) {
      throw new VersionException(what, version, known);
    }
  }

  static Trace.Body readBody(JsonNode tree) {
    var steps = new ArrayList<Step>();
    member(tree, "steps", JsonNodeType.ARRAY).forEach(step -> steps.add(readStep(step)));
    return new Trace.Body(
        Fingerprints.fromTree(member(tree, "fingerprints", JsonNodeType.OBJECT)),
        steps,
        texts(tree, "skipped"));
  }

  static ZonedDateTime time(JsonNode object, String key) {
    try {
      return TimeParser.instant(text(object, key)).atZone(ZoneId.of(text(object, "zone")));
    } catch (DateTimeException e) {
      throw new IllegalArgumentException("\"" + key + "\" or \"zone\" is no time or zone", e);
    }
  }

  private static Step readStep(JsonNode step) {
    var probabilities = new TreeMap<String, Double>();
    Json.members(step.path("probabilities"))
        .forEach(p -> probabilities.put(p.getKey(), p.getValue().asDouble()));
    JsonNode model = step.path("model");
    JsonNode quote = step.path("quote");
    var evidence =
        new ClaimEvidence(
            step.path("confidence").asDouble(1),
            probabilities,
            model.isObject() ? new Model(text(model, "id"), text(model, "version")) : null,
            quote.isObject()
                ? new Quote(
                    text(quote, "source"), quote.path("start").asInt(), quote.path("end").asInt())
                : null);
    String outcome = step.has("outcome") ? text(step, "outcome") : "returned";
    return new Step(
        new StepLabel(text(step, "name"), texts(step, "reads")),
        Step.Outcome.valueOf(outcome.toUpperCase(Locale.ROOT)),
        step.has("value") ? step.get("value") : NullNode.instance,
        step.path("error").textValue(),
        null,
        evidence,
        step.path("typeRejected").asBoolean());
  }

  static String text(JsonNode object, String key) {
    return member(object, key, JsonNodeType.STRING).textValue();
  }

  private static List<String> texts(JsonNode object, String key) {
    return Json.texts(member(object, key, JsonNodeType.ARRAY));
  }

  static JsonNode member(JsonNode object, String key, JsonNodeType type) {
    if (object.path(key).getNodeType() != type) {
      throw new IllegalArgumentException("\"" + key + "\" is missing or of the wrong type");
    }
    return object.get(key);
  }
}
