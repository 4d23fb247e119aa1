package dev.solvi.internal.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Builds and walks trees through the calls that every supported Jackson has. */
public final class Json {
  private Json() {}

  public static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }

  public static ArrayNode array() {
    return JsonNodeFactory.instance.arrayNode();
  }

  public static ArrayNode array(Collection<String> texts) {
    ArrayNode array = array();
    texts.forEach(array::add);
    return array;
  }

  /** Returns an object's members in the order written; none for any other value. */
  @SuppressWarnings("deprecation") // its successor, properties(), came with Jackson 2.15
  public static Iterable<Map.Entry<String, JsonNode>> members(JsonNode object) {
    return object::fields;
  }

  /** Returns a new list of an object's keys in the order written. */
  public static List<String> keys(JsonNode object) {
    var keys = new ArrayList<String>(object.size());
    object.fieldNames().forEachRemaining(keys::add);
    return keys;
  }

  /** Returns an array or a set with each element replaced; the same instance if none is another. */
  @SuppressWarnings("ReferenceEquality") // equal trees may differ in their marks
  public static JsonNode withElements(JsonNode array, UnaryOperator<JsonNode> replacement) {
    var elements = new ArrayList<JsonNode>(array.size());
    boolean changed = false;
    for (JsonNode element : array) {
      JsonNode replaced = replacement.apply(element);
      changed |= replaced != element;
      elements.add(replaced);
    }
    if (!changed) {
      return array;
    }
    return array instanceof SetNode ? SetNode.inOrder(elements) : array().addAll(elements);
  }

  /** Returns a value, with null in the place of a missing one. */
  public static JsonNode orNull(JsonNode value) {
    return value.isMissingNode() ? NullNode.instance : value;
  }

  /** Returns the texts of an array. */
  public static List<String> texts(JsonNode array) {
    if (array.isEmpty()) {
      return List.of();
    }
    var texts = new ArrayList<String>(array.size());
    array.forEach(element -> texts.add(element.asText()));
    return List.copyOf(texts);
  }

  /** Whether the value is a number other than NaN and the infinities. */
  public static boolean isFinite(JsonNode value) {
    return value.isNumber() && (!value.isDouble() || Double.isFinite(value.doubleValue()));
  }
}
