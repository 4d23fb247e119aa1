package dev.solvi.internal.bind;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.SetNode;
import dev.solvi.internal.json.TypedText;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Restores what a mapper's JSON forgets and comparison needs: which arrays were sets, which texts
 * were constants or dates, and which numbers were floating point.
 *
 * <p>It walks the value beside its JSON. Where a custom serializer makes the two part ways, the
 * JSON is left as it is and compares literally.
 */
public final class Kinds {
  private Kinds() {}

  /** Returns the marked form of a tree that the caller has just made from the value. */
  public static JsonNode mark(JsonNode json, @Nullable Object wrapped) {
    Object value = Optionals.unwrap(wrapped);
    if (value == null || value instanceof String) {
      return json;
    }
    if (json.isTextual()) {
      boolean typed =
          value instanceof Enum
              || value instanceof Number
              || value.getClass().getPackageName().equals("java.time");
      return typed ? new TypedText(json.textValue(), value) : json;
    }
    if (json.isNumber()) {
      boolean floating = value instanceof Double || value instanceof Float;
      return floating ? DoubleNode.valueOf(json.doubleValue()) : json;
    }
    if (json.isArray()) {
      return elements(json, value);
    }
    if (json instanceof ObjectNode object) {
      if (value instanceof Map<?, ?> map) {
        entries(object, map);
      } else {
        properties(object, value);
      }
    }
    return json;
  }

  private static JsonNode elements(JsonNode array, Object value) {
    var sources = new ArrayList<@Nullable Object>();
    if (value instanceof Collection<?> collection) {
      sources.addAll(collection);
    } else if (value.getClass().isArray()) {
      for (int i = 0; i < Array.getLength(value); i++) {
        sources.add(Array.get(value, i));
      }
    }
    if (sources.size() != array.size()) {
      return array;
    }
    var marked = new ArrayList<JsonNode>(array.size());
    for (int i = 0; i < array.size(); i++) {
      marked.add(mark(array.get(i), sources.get(i)));
    }
    return value instanceof Set ? SetNode.sorted(marked) : Json.array().addAll(marked);
  }

  private static void entries(ObjectNode object, Map<?, ?> map) {
    map.forEach(
        (key, member) -> {
          String name = key instanceof Enum<?> constant ? constant.name() : String.valueOf(key);
          if (object.has(name)) {
            object.set(name, mark(object.get(name), member));
          }
        });
  }

  private static void properties(ObjectNode object, Object value) {
    Shape.Getters getters = Shape.getters(value.getClass());
    for (Map.Entry<String, JsonNode> member : Json.members(object)) {
      JsonNode json = member.getValue();
      if (!json.isNull() && !json.isBoolean() && !json.isIntegralNumber()) {
        member.setValue(mark(json, getters.get(value, member.getKey())));
      }
    }
  }
}
