package dev.solvi.engine.internal.honesty;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.model.AnswerMaps;
import dev.solvi.engine.internal.model.AnswerWords;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Expectation;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.model.Tolerance;
import dev.solvi.engine.internal.source.casefile.CaseFileHeader;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.Sha256;
import java.util.ArrayList;
import java.util.List;

/**
 * Tells whether a set still has the same inputs and labels. The order of its cases, their names and
 * notes, and the layout of the file do not count.
 */
final class SetDigest {
  private static final int LENGTH = 16;

  private final List<String> parts = new ArrayList<>();

  void add(CaseFileHeader header) {
    header.rejects().forEach(exception -> parts.add(Sha256.of(exception)));
  }

  void add(Example theCase) {
    Query query = theCase.query();
    Expectation labels = theCase.expectation();
    ObjectNode json = Json.object();
    json.set("state", query.state());
    json.set("given", query.given());
    json.set("ask", Json.array(query.questions()));
    json.put("clock", String.valueOf(query.clock()));
    json.set("expected", AnswerMaps.toJson(labels.answers(), AnswerWords::inFiles));
    json.set("injected", AnswerMaps.toJson(theCase.injected(), AnswerWords::inFiles));
    json.put("throws", labels.exception());
    json.set("tolerance", toJson(labels.tolerance()));
    json.set("fileTolerance", toJson(labels.fileTolerance()));
    parts.add(Sha256.of(JsonWriter.canonical(withoutScales(json))));
  }

  private static ObjectNode toJson(Tolerance tolerance) {
    ObjectNode json = Json.object().put("", tolerance.all());
    tolerance.byPath().forEach(json::put);
    return json;
  }

  /** A spreadsheet or a formatter may save 40.00 as 40. */
  private static JsonNode withoutScales(JsonNode value) {
    if (value.isObject()) {
      ObjectNode copy = Json.object();
      Json.members(value).forEach(each -> copy.set(each.getKey(), withoutScales(each.getValue())));
      return copy;
    } else if (value.isArray()) {
      return Json.withElements(value, SetDigest::withoutScales);
    }
    return value.isNumber() && Json.isFinite(value)
        ? DecimalNode.valueOf(value.decimalValue().stripTrailingZeros())
        : value;
  }

  String value() {
    return Sha256.of(parts.stream().sorted().collect(joining())).substring(0, LENGTH);
  }
}
