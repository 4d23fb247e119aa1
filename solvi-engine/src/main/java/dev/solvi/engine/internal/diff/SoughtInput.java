package dev.solvi.engine.internal.diff;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.bind.OpaqueValues;
import dev.solvi.internal.json.ValuePath;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An input of a system that some decision lacks, and that is looked for in the others. */
record SoughtInput(String system, AbsentInputs.Kind kind, ValuePath path) {
  /** Returns null for a state without the object that would have the input. */
  InputHistory.@Nullable Presence presenceIn(JsonNode state) {
    int depth = path.segments().size();
    List<JsonNode> holders =
        kind == AbsentInputs.Kind.KEY ? List.of(state) : path.first(depth - 1).select(state);
    String name = path.segments().get(depth - 1).name();
    List<JsonNode> values =
        kind == AbsentInputs.Kind.KEY || kind == AbsentInputs.Kind.ENTRY
            ? holders.stream().flatMap(map -> Stream.ofNullable(map.findValue(name))).toList()
            : path.select(state).stream()
                .filter(value -> !OpaqueValues.isPlaceholder(value))
                .toList();
    if (values.isEmpty()) {
      return holders.stream().anyMatch(holder -> holder.isObject() || !holder.isEmpty())
          ? InputHistory.Presence.LACKING
          : null;
    }
    return values.stream().anyMatch(JsonNode::isNull)
        ? InputHistory.Presence.NULL
        : InputHistory.Presence.VALUE;
  }
}
