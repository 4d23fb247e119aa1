package dev.solvi.internal.bind;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.MapNode;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.SetNode;
import dev.solvi.internal.json.TypedText;
import dev.solvi.internal.json.ValueMatcher;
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
 * <p>It walks the value beside its JSON. Where a custom serializer makes the two differ in shape,
 * the JSON is left as it is and compares literally.
 */
public final class TypeMarks {
  private TypeMarks() {}

  /** Returns the marked form of a tree that the caller has just made from the value. */
  public static JsonNode mark(JsonNode json, @Nullable Object wrapped) {
    Object value = Optionals.unwrap(wrapped);
    if (value == null || value instanceof String) {
      return json;
    }
    if (json.isTextual()) {
      return text(json.textValue(), value);
    }
    if (json.isNumber()) {
      boolean floating = value instanceof Double || value instanceof Float;
      return floating ? DoubleNode.valueOf(json.doubleValue()) : json;
    }
    if (json.isArray()) {
      return elements(json, value);
    }
    if (json instanceof ObjectNode object) {
      return value instanceof Map<?, ?> map ? entries(object, map) : properties(object, value);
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

  /** Returns the text that spells a value, marked if the value has other spellings. */
  static JsonNode text(String text, Object value) {
    if (value instanceof Enum<?> constant) {
      return new TypedText(text, value, written -> names(written, constant, text));
    }
    if (value instanceof Number || value.getClass().getPackageName().equals("java.time")) {
      return new TypedText(text, value, written -> value.equals(parse(written, value.getClass())));
    }
    return TextNode.valueOf(text);
  }

  /**
   * The text may be the user's mapper's own spelling, which {@link EnumConstants} does not know.
   */
  private static boolean names(String written, Enum<?> constant, String text) {
    Object meant = EnumConstants.of(constant.getDeclaringClass()).find(written);
    return meant != null
        ? meant.equals(constant)
        : !text.equals(constant.name()) && Names.key(written).equals(Names.key(text));
  }

  private static @Nullable Object parse(String written, Class<?> type) {
    try {
      return type.getMethod("parse", CharSequence.class).invoke(null, written);
    } catch (ReflectiveOperationException notThatType) {
      return null;
    }
  }

  private static JsonNode entries(ObjectNode object, Map<?, ?> map) {
    boolean constants = map.keySet().stream().anyMatch(Enum.class::isInstance);
    ObjectNode marked = constants ? object : new MapNode().setAll(object);
    map.forEach(
        (key, member) -> {
          String name =
              key instanceof Enum ? Binder.standard().write(key).asText() : String.valueOf(key);
          if (marked.has(name)) {
            marked.set(name, mark(marked.get(name), member));
          }
        });
    return marked;
  }

  private static JsonNode properties(ObjectNode object, Object value) {
    if (value instanceof JsonNode) {
      return object;
    }
    BeanProperties.Getters getters = BeanProperties.getters(value.getClass());
    for (Map.Entry<String, JsonNode> member : Json.members(object)) {
      JsonNode json = member.getValue();
      if (!json.isNull() && !json.isBoolean() && !json.isIntegralNumber()) {
        member.setValue(mark(json, getters.get(value, member.getKey())));
      }
    }
    if (!object.isEmpty() && !SealedTypes.needsName(value.getClass())) {
      return object;
    }
    String name = value.getClass().getSimpleName();
    if (name.isEmpty() || value.getClass().isHidden()) {
      return object;
    }
    var variant =
        new TypedText(
            name, value.getClass(), written -> Names.key(written).equals(Names.key(name)));
    return Json.object().<ObjectNode>set(ValueMatcher.VARIANT, variant).setAll(object);
  }
}
