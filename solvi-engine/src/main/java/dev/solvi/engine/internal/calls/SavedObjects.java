package dev.solvi.engine.internal.calls;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.internal.bind.BeanLayout.StateField;
import dev.solvi.internal.bind.Entities;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.calls.TrackedObject;
import dev.solvi.internal.calls.WatchedMethod;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.ReservedKeys;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Works out what a save gives back when it saves something other than was recorded. */
public final class SavedObjects {
  private final ReplayedObjects objects;
  private int generatedIds;

  SavedObjects(ReplayedObjects objects) {
    this.objects = objects;
  }

  /** Returns what a method like {@code save} or {@code saveAll} gives; null for any other. */
  public static @Nullable Object givenBackBy(WatchedMethod method, @Nullable Object[] arguments) {
    Object saved = arguments.length == 1 ? arguments[0] : null;
    if (saved instanceof Iterable<?> several
        && method.result().isTypeOrSuperTypeOf(List.class)
        && Types.contentOf(method.result()).equals(Types.contentOf(method.parameters().get(0)))) {
      var list = new ArrayList<Object>();
      several.forEach(list::add);
      return list;
    }
    return saved != null
            && !Types.isPlatform(saved.getClass())
            && method.result().getRawClass().isInstance(saved)
        ? saved
        : null;
  }

  /** Gives each new entity that has no id yet the next number, as a database would. */
  void generateIds(List<TrackedObject> passed) {
    for (TrackedObject tracked : passed) {
      Class<?> type = tracked.bean().getClass();
      StateField field = Entities.idOf(type);
      Object id = field == null || type.isRecord() ? "" : field.valueIn(tracked.bean());
      if (field != null && (id == null || (id instanceof Number n && n.longValue() == 0))) {
        JsonNode json = id(++generatedIds, field.field().getType());
        if (json != null) {
          objects.set(tracked.bean(), field, objects.read(json, field.typeIn(Types.of(type))));
        }
      }
    }
  }

  /** Returns the id of a decision's first, second or later new entity; null for an unknown type. */
  public static @Nullable JsonNode id(int number, Class<?> type) {
    if (type == UUID.class || type == String.class) {
      return TextNode.valueOf(new UUID(0, number).toString());
    }
    return Number.class.isAssignableFrom(Types.boxed(type)) ? IntNode.valueOf(number) : null;
  }

  /**
   * Returns the result of a save that gave back a copy. What the recorded copy took over from the
   * recorded argument, it now takes from today's.
   */
  static JsonNode asACopyOf(JsonNode argument, JsonNode recordedArgument, JsonNode recordedResult) {
    if (argument.isArray() && recordedResult.isArray()) {
      var copies = Json.array();
      for (int i = 0; i < argument.size(); i++) {
        copies.add(asACopyOf(argument.get(i), recordedArgument.path(i), recordedResult.path(i)));
      }
      return copies;
    } else if (!argument.isObject() || !recordedResult.isObject()) {
      return argument;
    }
    ObjectNode copy = Json.object().setAll((ObjectNode) recordedResult);
    for (Map.Entry<String, JsonNode> member : Json.members(argument)) {
      String key = member.getKey();
      if (!copy.has(key) || isSpeltAlike(copy.get(key), recordedArgument.path(key))) {
        copy.set(key, member.getValue());
      } else if (copy.get(key).isContainerNode() && !copy.get(key).has(ReservedKeys.SAME)) {
        copy.set(key, asACopyOf(member.getValue(), recordedArgument.path(key), copy.get(key)));
      }
    }
    return recordedResult.has(ReservedKeys.SAME) ? recordedResult : copy;
  }

  private static boolean isSpeltAlike(JsonNode one, JsonNode other) {
    return !other.isMissingNode() && JsonWriter.canonical(one).equals(JsonWriter.canonical(other));
  }
}
