package dev.solvi.engine.internal.corpus;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** An input, such as {@code order.lines.note}. A list on the way stands for all its elements. */
record CorpusFieldPath(List<String> path) {
  static final CorpusFieldPath WHOLE_STATE = new CorpusFieldPath(List.of());

  static CorpusFieldPath parse(String dotted) {
    return new CorpusFieldPath(List.of(dotted.strip().split("\\.", -1)));
  }

  /** Returns a state with this field changed. The given one is left as it is. */
  JsonNode change(JsonNode state, UnaryOperator<JsonNode> change) {
    if (path.isEmpty()) {
      return change.apply(state);
    }
    if (state.isArray()) {
      return eachOf(state, element -> change(element, change));
    }
    Step step = step(state);
    if (step == null) {
      return state;
    }
    ObjectNode copy = Json.object().setAll((ObjectNode) state);
    return copy.set(step.key, step.rest.change(state.get(step.key), change));
  }

  static JsonNode eachOf(JsonNode list, UnaryOperator<JsonNode> change) {
    ArrayNode changed = Json.array();
    list.forEach(element -> changed.add(change.apply(element)));
    return changed;
  }

  /** Returns the values that this field has in a state. */
  List<JsonNode> in(JsonNode state) {
    var values = new ArrayList<JsonNode>(1);
    change(
        state,
        value -> {
          values.add(value);
          return value;
        });
    return values;
  }

  /** Returns a state with nothing but the given fields. */
  static JsonNode keep(List<CorpusFieldPath> fields, JsonNode state) {
    if (fields.contains(WHOLE_STATE) || !state.isContainerNode()) {
      return state;
    }
    if (state.isArray()) {
      return eachOf(state, element -> keep(fields, element));
    }
    var wanted = new HashMap<String, List<CorpusFieldPath>>();
    for (CorpusFieldPath field : fields) {
      Step step = field.step(state);
      if (step != null) {
        wanted.computeIfAbsent(step.key, key -> new ArrayList<>()).add(step.rest);
      }
    }
    ObjectNode kept = Json.object();
    for (String key : Json.keys(state)) {
      List<CorpusFieldPath> inside = wanted.get(key);
      if (inside != null) {
        kept.set(key, keep(inside, state.get(key)));
      }
    }
    return kept;
  }

  private record Step(String key, CorpusFieldPath rest) {}

  /** A key may have dots of its own, as a log's often do. */
  private @Nullable Step step(JsonNode object) {
    List<String> keys = Json.keys(object);
    for (int length = 1; length <= path.size(); length++) {
      String key = Names.match(String.join(".", path.subList(0, length)), keys);
      if (key != null) {
        return new Step(key, new CorpusFieldPath(path.subList(length, path.size())));
      }
    }
    return null;
  }

  @Override
  public String toString() {
    return String.join(".", path);
  }
}
