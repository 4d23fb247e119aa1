package dev.solvi.engine.internal.calls;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.solvi.engine.internal.model.FreshValues;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.ReservedKeys;
import dev.solvi.internal.json.SetNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/**
 * Tells whether a call has exactly the arguments of a recorded one. Only the scale of a number, the
 * order of a set, and what each run has made afresh may differ.
 */
record ArgumentMatcher(FreshValues.Attempt fresh) {
  static boolean agree(JsonNode recorded, JsonNode actual, FreshValues fresh) {
    return fresh.attempt(attempt -> new ArgumentMatcher(attempt).agree(recorded, actual));
  }

  private boolean agree(JsonNode recorded, JsonNode actual) {
    if (recorded.isObject() && actual.isObject()) {
      return !actual.has(ReservedKeys.OPAQUE) && members(recorded, actual);
    } else if (recorded.isArray() && actual.isArray()) {
      return recorded.size() == actual.size() && elements(recorded, actual);
    } else if (isNothing(recorded) || isNothing(actual)) {
      return isNothing(recorded) && isNothing(actual);
    } else if (recorded.isContainerNode() || actual.isContainerNode()) {
      return false;
    }
    boolean same =
        (Json.isFinite(recorded) && Json.isFinite(actual))
            ? recorded.decimalValue().compareTo(actual.decimalValue()) == 0
            : recorded.asText().equals(actual.asText())
                && Json.isFinite(recorded) == Json.isFinite(actual);
    return same || fresh.agree(recorded, actual);
  }

  private boolean members(JsonNode recorded, JsonNode actual) {
    for (Map.Entry<String, JsonNode> member : Json.members(recorded)) {
      if (!member.getKey().equals(ReservedKeys.ID)
          && !agree(member.getValue(), actual.path(member.getKey()))) {
        return false;
      }
    }
    for (Map.Entry<String, JsonNode> member : Json.members(actual)) {
      if (!recorded.has(member.getKey()) && !isNothing(member.getValue())) {
        return false;
      }
    }
    return true;
  }

  private boolean elements(JsonNode recorded, JsonNode actual) {
    if (actual instanceof SetNode) {
      var left = new ArrayList<JsonNode>();
      recorded.forEach(left::add);
      actual.forEach(element -> takePartner(element, left));
      return left.isEmpty();
    }
    for (int i = 0; i < actual.size(); i++) {
      if (!agree(recorded.get(i), actual.get(i))) {
        return false;
      }
    }
    return true;
  }

  private JsonNode takePartner(JsonNode actual, List<JsonNode> recorded) {
    for (int i = 0; i < recorded.size(); i++) {
      JsonNode partner = recorded.get(i);
      if (fresh.tries(() -> agree(partner, actual))) {
        return recorded.remove(i);
      }
    }
    return MissingNode.getInstance();
  }

  /** Shows each recorded object with the one that stands in its place, be that another. */
  void pair(JsonNode recorded, JsonNode actual, BiConsumer<JsonNode, JsonNode> visitor) {
    if (recorded.isObject() && actual.isObject()) {
      visitor.accept(recorded, actual);
      Json.members(actual)
          .forEach(member -> pair(recorded.path(member.getKey()), member.getValue(), visitor));
    } else if (recorded.isArray() && actual.isArray()) {
      var left = new ArrayList<JsonNode>();
      recorded.forEach(left::add);
      var changed = new ArrayList<JsonNode>(0);
      for (JsonNode element : actual) {
        JsonNode partner = takePartner(element, left);
        if (partner.isMissingNode()) {
          changed.add(element);
        }
        pair(partner, element, visitor);
      }
      for (int i = 0; i < Math.min(left.size(), changed.size()); i++) {
        pair(left.get(i), changed.get(i), visitor);
      }
    }
  }

  private static boolean isNothing(JsonNode value) {
    return value.isNull() || value.isMissingNode();
  }
}
