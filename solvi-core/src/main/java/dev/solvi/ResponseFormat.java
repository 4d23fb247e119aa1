package dev.solvi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.Names;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * The JSON of a {@link Response}, as {@code docs/formats.md} specifies it. The steps come last:
 * most stored decisions are compared by their answers alone, and reading stops before them.
 */
final class ResponseFormat {
  private static final int VERSION = 1;
  private static final String STEPS = "steps";

  private ResponseFormat() {}

  static String write(Response response) {
    Trace trace = response.trace();
    var out = new StringBuilder(2048).append("{\"version\":").append(VERSION);
    JsonWriter.quote(out.append(",\"id\":"), response.id());
    JsonWriter.quote(out.append(",\"system\":"), trace.system());
    TraceFormat.instant(out.append(",\"time\":"), trace.clock());
    JsonWriter.quote(out.append(",\"zone\":"), trace.clock().getZone().getId());
    if (!response.tags().isEmpty()) {
      JsonWriter.texts(out.append(",\"tags\":"), response.tags());
    }
    if (!response.notes.isEmpty()) {
      JsonWriter.append(out.append(",\"notes\":"), response.notes, false);
    }
    JsonWriter.append(out.append(",\"state\":"), trace.header.input(), false)
        .append(",\"answers\":{");
    String separator = "";
    for (Answer answer : response.answers().values()) {
      answer(JsonWriter.quote(out.append(separator), answer.question()).append(':'), answer);
      separator = ",";
    }
    out.append("},\"" + STEPS + "\":[");
    separator = "";
    for (Step step : trace.steps()) {
      TraceFormat.step(out.append(separator).append('{'), step, false).append('}');
      separator = ",";
    }
    JsonWriter.texts(out.append("],\"skipped\":"), trace.skipped());
    return out.append(",\"fingerprints\":")
        .append(trace.fingerprints().json())
        .append('}')
        .toString();
  }

  private static void answer(StringBuilder out, Answer answer) {
    JsonWriter.append(out.append("{\"value\":"), answer.json(), false);
    if (answer.status() != Status.OK) {
      out.append(",\"status\":\"").append(Names.word(answer.status())).append('"');
    }
    if (answer.confidence() != 1) {
      JsonWriter.append(
          out.append(",\"confidence\":"), DoubleNode.valueOf(answer.confidence()), false);
    }
    if (!answer.safeguards().isEmpty()) {
      JsonWriter.texts(
          out.append(",\"safeguards\":"), answer.safeguards().stream().map(Names::word).toList());
    }
    answer.decidingCheck().ifPresent(check -> JsonWriter.quote(out.append(",\"check\":"), check));
    if (!answer.reason().isEmpty()) {
      JsonWriter.quote(out.append(",\"reason\":"), answer.reason());
    }
    out.append('}');
  }

  static Response read(String json) {
    JsonNode head = JsonReader.parseUpTo(json, STEPS, TraceFormat.ENVELOPE);
    TraceFormat.requireVersion(head, "decision", VERSION);
    var answers = new LinkedHashMap<String, Answer>();
    for (Map.Entry<String, JsonNode> answer :
        Json.members(TraceFormat.member(head, "answers", JsonNodeType.OBJECT))) {
      answers.put(answer.getKey(), readAnswer(answer.getKey(), answer.getValue()));
    }
    var header =
        new Trace.Header(
            TraceFormat.text(head, "system"),
            TraceFormat.time(head, "time"),
            List.copyOf(answers.keySet()),
            TraceFormat.member(head, "state", JsonNodeType.OBJECT));
    var body = new Lazy<>(() -> TraceFormat.readBody(JsonReader.parse(json, TraceFormat.ENVELOPE)));
    var trace = new Trace(header, body, null);
    String id = TraceFormat.text(head, "id");
    return new Response(
        answers, trace, () -> id, Json.texts(head.path("tags")), head.path("notes"));
  }

  private static Answer readAnswer(String question, JsonNode answer) {
    Set<Safeguard> safeguards = EnumSet.noneOf(Safeguard.class);
    answer
        .path("safeguards")
        .forEach(word -> safeguards.add(Safeguard.valueOf(word.asText().toUpperCase(Locale.ROOT))));
    return new Answer(
        question,
        PartValue.of(answer.has("value") ? answer.get("value") : NullNode.instance),
        answer.has("status")
            ? Status.valueOf(answer.get("status").asText().toUpperCase(Locale.ROOT))
            : Status.OK,
        answer.path("confidence").asDouble(1),
        safeguards,
        answer.path("check").textValue(),
        answer.path("reason").asText());
  }
}
