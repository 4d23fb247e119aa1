package dev.solvi.store;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.internal.calls.RecordedCall;
import dev.solvi.internal.calls.RecordedException;
import dev.solvi.internal.json.BeanNode;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.MapNode;
import dev.solvi.internal.json.ValuePath;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Hides one field in a decision's calls. An entity turns up in many results and arguments, so there
 * a path may start anywhere: at a call's name, at any key, or at the name of a class.
 */
final class CallMask {
  private final ValuePath path;
  private final UnaryOperator<JsonNode> hiding;
  private final Set<String> removedMapKeys = new LinkedHashSet<>();

  /** The function gives what takes a value's place, or a missing node to remove it. */
  CallMask(ValuePath path, UnaryOperator<JsonNode> hiding) {
    this.path = path;
    this.hiding = hiding;
  }

  /** Returns a copy of a decision's list of calls without the field. */
  JsonNode inCalls(JsonNode calls) {
    return Json.withElements(calls, this::inCall);
  }

  /** Returns a copy of any value without the field. */
  JsonNode anywhereIn(JsonNode value) {
    return hidden(value, List.of());
  }

  private JsonNode inCall(JsonNode call) {
    ValuePath rest = path.after(ValuePath.parse(new RecordedCall(call).name()));
    ObjectNode copy = withData(call, this::anywhereIn, Set.of(RecordedCall.RETURNS));
    removedMapKeys.clear();
    if (call.has(RecordedCall.RETURNS)) {
      JsonNode result = hidden(call.get(RecordedCall.RETURNS), Stream.ofNullable(rest).toList());
      if (result.isMissingNode()) {
        copy.put(RecordedCall.UNRECORDED, "the recorder left its result out")
            .remove(RecordedCall.RETURNS);
      } else {
        copy.set(RecordedCall.RETURNS, result);
      }
    }
    if (!removedMapKeys.isEmpty()) {
      removedMapKeys.addAll(Json.texts(call.path(RecordedCall.LEFT_OUT)));
      copy.set(RecordedCall.LEFT_OUT, Json.array(removedMapKeys));
    }
    return copy;
  }

  /** Returns a copy of the calls in which the hidden values are replaced wherever they recur. */
  static JsonNode withoutRepetitions(JsonNode calls, RedactedWords words) {
    return Json.withElements(
        calls,
        call -> {
          ObjectNode copy = withData(call, words::inValue, Set.of());
          for (JsonNode thrown = copy.path(RecordedCall.THROWS);
              thrown instanceof ObjectNode exception;
              thrown = thrown.path(RecordedException.CAUSE)) {
            if (exception.path(RecordedException.MESSAGE) instanceof TextNode message) {
              exception.put(RecordedException.MESSAGE, words.inMessage(message.asText()));
            }
          }
          return copy;
        });
  }

  /** Returns a copy of a call with each of its values changed, but for those under some keys. */
  private static ObjectNode withData(
      JsonNode call, UnaryOperator<JsonNode> change, Set<String> spared) {
    ObjectNode copy = Json.object().setAll((ObjectNode) call);
    for (String key : List.of(RecordedCall.WITH, RecordedCall.RETURNS)) {
      if (call.has(key) && !spared.contains(key)) {
        copy.set(key, change.apply(call.get(key)));
      }
    }
    if (call.has(RecordedCall.SETS)) {
      ObjectNode sets = copy.putObject(RecordedCall.SETS);
      Json.members(call.get(RecordedCall.SETS))
          .forEach(object -> sets.set(object.getKey(), change.apply(object.getValue())));
    }
    ObjectNode holder = copy;
    for (String key = RecordedCall.THROWS; holder.has(key); key = RecordedException.CAUSE) {
      ObjectNode exception = Json.object().setAll((ObjectNode) holder.get(key));
      if (exception.has(RecordedException.FIELDS)) {
        exception.set(
            RecordedException.FIELDS, change.apply(exception.get(RecordedException.FIELDS)));
      }
      holder.set(key, exception);
      holder = exception;
    }
    return copy;
  }

  /** The list has what is left of the path for each way in which it may have begun further out. */
  private JsonNode hidden(JsonNode value, List<ValuePath> begun) {
    if (begun.stream().anyMatch(ValuePath::isRoot)) {
      return hiding.apply(value);
    } else if (!value.isObject()) {
      return value.isArray() ? Json.withElements(value, each -> hidden(each, begun)) : value;
    }
    var starts = new ArrayList<>(begun);
    starts.add(path);
    if (value instanceof BeanNode bean && path.segments().size() > 1) {
      Stream.ofNullable(path.after(ValuePath.of(bean.source().getSimpleName())))
          .forEach(starts::add);
    }
    ObjectNode copy = RecordedData.emptyLike(value);
    for (String key : Json.keys(value)) {
      List<ValuePath> rests =
          starts.stream()
              .flatMap(each -> Stream.ofNullable(each.after(ValuePath.of(key))))
              .toList();
      JsonNode member = RecordedData.isAMark(key) ? value.get(key) : hidden(value.get(key), rests);
      if (!member.isMissingNode()) {
        copy.set(key, member);
      } else if (MapNode.isMapKey(value, key)) {
        boolean named =
            path.segments().stream().anyMatch(each -> each.name().equalsIgnoreCase(key));
        removedMapKeys.add(named ? key : RecordedCall.ANY_KEY);
      }
    }
    return RecordedData.withOwnKeys(copy, UnaryOperator.identity());
  }
}
