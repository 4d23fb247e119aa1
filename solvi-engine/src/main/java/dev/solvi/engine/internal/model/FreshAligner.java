package dev.solvi.engine.internal.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.SetNode;
import dev.solvi.internal.json.ValueMatcher;
import dev.solvi.internal.json.ValuePath;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/**
 * Puts the expected ids and time stamps in the place of a run's fresh ones, so that only real
 * differences are left. An id means the same in all the answers that it is given.
 */
public final class FreshAligner {
  private final FreshMatcher matcher;

  FreshAligner(FreshMatcher matcher) {
    this.matcher = matcher;
  }

  public AnswerValue aligned(AnswerValue expected, AnswerValue actual) {
    return matcher.explainsNothing()
        ? actual
        : actual.withValue(aligned(expected.value(), actual.value()));
  }

  private JsonNode aligned(JsonNode expected, JsonNode actual) {
    if (expected.isObject() && actual.isObject()) {
      return members(ValueMatcher.respelt(expected, actual), actual);
    }
    if (ValueMatcher.EXACT.agree(expected, actual)) {
      return actual;
    }
    if (matcher.agree(expected, actual)) {
      return expected;
    }
    if (!expected.isArray() || !actual.isArray()) {
      return actual;
    }
    if (actual instanceof SetNode) {
      var partners = new ArrayList<JsonNode>();
      expected.forEach(partners::add);
      return Json.withElements(actual, element -> asOneOf(partners, element));
    }
    Iterator<JsonNode> partners = expected.elements();
    return Json.withElements(
        actual, element -> partners.hasNext() ? aligned(partners.next(), element) : element);
  }

  private JsonNode members(JsonNode expected, JsonNode actual) {
    ObjectNode copy = ValuePath.emptyLike(actual);
    List<String> lostKeys = Json.keys(expected);
    lostKeys.removeIf(actual::has);
    for (Map.Entry<String, JsonNode> member : Json.members(actual)) {
      String key =
          expected.has(member.getKey())
              ? member.getKey()
              : keyAmong(lostKeys, expected, member.getKey(), member.getValue());
      copy.set(key, aligned(expected.path(key), member.getValue()));
    }
    return copy;
  }

  /** A map may have fresh ids for keys, which only their values tell apart. */
  private String keyAmong(List<String> lostKeys, JsonNode expected, String key, JsonNode value) {
    for (String lost : lostKeys) {
      if (matcher.tries(
          () ->
              matcher.agree(TextNode.valueOf(lost), TextNode.valueOf(key))
                  && alignsWith(expected.get(lost), value))) {
        lostKeys.remove(lost);
        return lost;
      }
    }
    return key;
  }

  /** Aligns a set's element with the first partner that it then agrees with, and uses that up. */
  private JsonNode asOneOf(List<JsonNode> partners, JsonNode element) {
    for (int i = 0; i < partners.size(); i++) {
      JsonNode partner = partners.get(i);
      if (matcher.tries(() -> alignsWith(partner, element))) {
        return aligned(partners.remove(i), element);
      }
    }
    return element;
  }

  private boolean alignsWith(JsonNode expected, JsonNode actual) {
    return ValueMatcher.EXACT.agree(expected, aligned(expected, actual));
  }
}
