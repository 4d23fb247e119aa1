package dev.solvi.engine.internal.review;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.compare.ReviewItem;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.subject.ClassifierSpec;
import dev.solvi.engine.internal.subject.SubjectSpec;
import dev.solvi.internal.bind.MethodAnswers;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.PlainJson;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Spells the parts of a case file for a decision. */
final class ReviewedCaseJson {
  private ReviewedCaseJson() {}

  /** Returns a file's keys, apart from its cases. */
  static ObjectNode subject(ReviewItem decision) {
    SubjectSpec spec = decision.spec();
    ObjectNode json = Json.object().put(spec.name().kind().key(), spec.name().reference());
    putIfAny(json, "instance", spec.instance());
    putIfAny(json, "mapper", spec.mapper());
    putIfAny(json, "name", decision.system());
    return spec.model() == null ? json : json.set("model", model(spec.model()));
  }

  private static ObjectNode model(ClassifierSpec model) {
    ObjectNode json = Json.object();
    putIfAny(json, "hidden", model.hidden());
    putIfAny(json, "gradient", model.gradient());
    putIfAny(json, "labels", model.labels());
    ArrayNode ranges = Json.array();
    model
        .domain()
        .ranges()
        .forEach(range -> ranges.addArray().add(end(range.low())).add(end(range.high())));
    if (!ranges.isEmpty()) {
      json.set("range", ranges.size() == 1 ? ranges.get(0) : ranges);
    }
    List<Double> steps = model.domain().steps();
    putIfAny(json, "step", steps.size() == 1 ? steps.get(0) : steps);
    putIfAny(json, "protected", model.domain().kept());
    putIfAny(json, "shape", model.domain().shape());
    return json;
  }

  private static JsonNode end(double end) {
    return PlainJson.tree(Double.isInfinite(end) ? null : end);
  }

  /** Returns all that goes into the decision. */
  static ObjectNode question(Query query) {
    ObjectNode json = Json.object();
    putIfAny(
        json,
        "clock",
        query.clock() == null ? null : DateTimeFormatter.ISO_ZONED_DATE_TIME.format(query.clock()));
    json.set("state", query.state());
    if (!query.given().isEmpty()) {
      json.set("given", query.given());
    }
    putIfAny(json, "ask", query.questions());
    return json;
  }

  /** Expects one side's answers where the sides differ. Only those have been judged. */
  static ObjectNode expectation(
      ReviewItem decision, Function<ReviewItem.Point, @Nullable JsonNode> side) {
    ObjectNode expected = Json.object();
    ObjectNode status = Json.object();
    // If the side merely lacks an answer, its other answers are all that a case can expect.
    boolean lacks =
        decision.points().stream().noneMatch(point -> point.differs() && side.apply(point) != null);
    for (ReviewItem.Point point : decision.points()) {
      JsonNode answer = point.differs() || lacks ? side.apply(point) : null;
      if (answer != null && point.question().equals(MethodAnswers.THROWS)) {
        return Json.object().set("throws", answer);
      } else if (answer != null && answer.isMissingNode()) {
        status.put(point.question(), "abstain");
      } else if (answer != null) {
        expected.set(point.question(), answer);
      }
    }
    ObjectNode json = Json.object();
    if (!expected.isEmpty()) {
      json.set("expected", expected);
    }
    return status.isEmpty() ? json : json.set("status", status);
  }

  /** Expects all that the baseline has. */
  static ObjectNode asRecorded(ReviewItem decision) {
    ObjectNode json = Json.object();
    ObjectNode expected = Json.object();
    ObjectNode status = Json.object();
    for (ReviewItem.Point point : decision.points()) {
      JsonNode answer = point.before();
      if (answer != null && point.question().equals(MethodAnswers.THROWS)) {
        json.set("throws", answer);
      } else if (answer != null && answer.isMissingNode()) {
        status.put(point.question(), "abstain");
      } else if (answer != null) {
        expected.set(point.question(), answer);
      }
    }
    if (!expected.isEmpty()) {
      json.set("expected", expected);
    }
    return status.isEmpty() ? json : json.set("status", status);
  }

  private static void putIfAny(ObjectNode json, String key, @Nullable Object value) {
    if (value != null && !(value instanceof List<?> list && list.isEmpty())) {
      json.set(key, PlainJson.tree(value));
    }
  }
}
