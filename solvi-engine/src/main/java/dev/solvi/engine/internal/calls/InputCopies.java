package dev.solvi.engine.internal.calls;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.Response;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.internal.bind.ChangeableValues;
import dev.solvi.internal.calls.SharedInputs;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.PlainJson;
import dev.solvi.internal.json.ReservedKeys;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes one object of the copies that {@link SharedInputs} has marked in a state. */
final class InputCopies {
  private record Restored(Object value, JsonNode json, JavaType type) {}

  private final JsonNode state;
  private final boolean live;
  private final IdentityHashMap<JsonNode, Integer> noted = new IdentityHashMap<>(0);
  private final Map<Integer, Restored> byPlaceInTheNote = new HashMap<>();
  private final Map<Integer, JsonNode> firstByNumber = new HashMap<>();

  InputCopies(Query query) {
    Response record = query.recorded();
    Object note = record == null ? null : record.notes().get(SharedInputs.NOTE);
    JsonNode values = note == null ? MissingNode.getInstance() : PlainJson.tree(note);
    this.live = query.isLive();
    this.state = values.isEmpty() ? query.state() : query.state().deepCopy();
    for (int i = 0; record != null && i < values.size(); i++) {
      for (JsonNode path : values.get(i)) {
        mark(path, PlainJson.tree(record.trace().input()), i);
      }
    }
  }

  /** Returns the state to read, whose nodes this knows. */
  JsonNode state() {
    return state;
  }

  private void mark(JsonNode path, JsonNode recorded, int value) {
    JsonNode then = recorded;
    JsonNode json = state;
    for (JsonNode step : path) {
      JsonNode holder = json;
      String key = holder.isObject() ? keyOf(step, then, holder) : null;
      json = key != null ? holder.path(key) : holder.path(step.isInt() ? step.intValue() : -1);
      then =
          step.isInt() && then.isArray()
              ? then.path(step.intValue())
              : then.path(requireNonNullElse(keyOf(step, then, then), ""));
      if (json.isValueNode()) {
        json = ChangeableValues.withItsOwnIdentity(json);
        if (key != null) {
          ((ObjectNode) holder).set(key, json);
        } else {
          ((ArrayNode) holder).set(step.intValue(), json);
        }
      }
    }
    if (!json.isMissingNode()) {
      noted.put(json, value);
    }
  }

  /** A field that has been renamed has kept its position. */
  private static @Nullable String keyOf(JsonNode step, JsonNode then, JsonNode today) {
    if (step.isTextual() && today.has(step.textValue())) {
      return step.textValue();
    }
    int position = step.isInt() ? step.intValue() : Json.keys(then).indexOf(step.asText());
    List<String> keys = Json.keys(today);
    String key = position >= 0 && position < keys.size() ? keys.get(position) : null;
    return key == null || (step.isTextual() && then.has(key)) ? null : key;
  }

  /** Returns the first list, map or date of those that were one, if it can stand for this one. */
  Object shared(Object value, JsonNode json, JavaType type) {
    Integer place = noted.get(json);
    Restored first =
        place == null ? null : byPlaceInTheNote.putIfAbsent(place, new Restored(value, json, type));
    return first != null
            && type.getRawClass().isInstance(first.value)
            && Objects.equals(first.type.getContentType(), type.getContentType())
            && Objects.equals(first.type.getKeyType(), type.getKeyType())
            && agree(first.json, json)
        ? first.value
        : value;
  }

  /**
   * Whether a numbered node is of the object that the first with its number made. In a case or a
   * variant, copies that have been given different values are different objects.
   */
  boolean isOfTheFirst(JsonNode json) {
    JsonNode first = firstByNumber.putIfAbsent(json.get(ReservedKeys.ID).asInt(), json);
    return live || first == null || agree(first, json);
  }

  /** How far a cycle is written, and so which keys there are, depends on the place. */
  private static boolean agree(JsonNode one, JsonNode other) {
    if (one.has(ReservedKeys.REF) || other.has(ReservedKeys.REF)) {
      return true;
    } else if (one.isObject() && other.isObject()) {
      return Json.keys(one).stream()
          .allMatch(key -> !other.has(key) || agree(one.get(key), other.get(key)));
    } else if (one.isArray() && other.isArray() && one.size() == other.size()) {
      return IntStream.range(0, one.size()).allMatch(i -> agree(one.get(i), other.get(i)));
    }
    return one.equals(other);
  }
}
