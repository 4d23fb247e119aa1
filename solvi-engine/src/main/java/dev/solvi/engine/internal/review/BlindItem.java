package dev.solvi.engine.internal.review;

import static java.util.Comparator.comparing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.compare.ReviewItem;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.PlainJson;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * Makes one decision of the review's page, in which nothing tells the old answer from the new: not
 * the order of the questions or of an object's keys, and not a number's decimals.
 */
final class BlindItem {
  private BlindItem() {}

  /** Returns {@code {subject, input, answers: [{question, a, b} or {question, same}]}}. */
  static JsonNode item(ReviewItem decision, boolean oldIsA) {
    ObjectNode item = Json.object().put("subject", decision.spec().name().reference());
    item.set("input", ReviewedCaseJson.question(decision.query()).without("ask"));
    ArrayNode answers = item.putArray("answers");
    for (ReviewItem.Point point :
        decision.points().stream().sorted(comparing(ReviewItem.Point::question)).toList()) {
      ObjectNode answer = answers.addObject().put("question", point.question());
      int scale = Math.max(scaleOf(point.before()), scaleOf(point.after()));
      if (point.differs()) {
        answer.set("a", side(oldIsA ? point.before() : point.after(), scale));
        answer.set("b", side(oldIsA ? point.after() : point.before(), scale));
      } else {
        answer.set("same", side(point.after(), scale));
      }
    }
    return item;
  }

  private static JsonNode side(@Nullable JsonNode answer, int scale) {
    return answer == null || answer.isMissingNode()
        ? Json.object().put("none", answer == null ? "no answer" : "abstains")
        : Json.object().set("value", plain(answer, scale));
  }

  private static int scaleOf(@Nullable JsonNode value) {
    return value != null && Json.isFinite(value) ? value.decimalValue().scale() : 0;
  }

  private static JsonNode plain(JsonNode value, int scale) {
    if (Json.isFinite(value)) {
      BigDecimal bare = value.decimalValue().stripTrailingZeros();
      return PlainJson.tree(bare.setScale(Math.max(Math.max(0, scale), bare.scale())));
    }
    if (value.isArray()) {
      ArrayNode array = Json.array();
      value.forEach(element -> array.add(plain(element, 0)));
      return array;
    }
    if (value.isObject()) {
      // A log may leave out the nulls that the code's own answer has.
      ObjectNode object = Json.object();
      Json.keys(value).stream()
          .sorted()
          .filter(key -> !value.path(key).isNull())
          .forEach(key -> object.set(key, plain(value.path(key), 0)));
      return object;
    }
    return value;
  }
}
