package dev.solvi.engine.internal.vary;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.calls.GivenAnswers;
import dev.solvi.engine.internal.calls.GivenKey;
import dev.solvi.internal.json.Json;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A path into a state, such as {@code items[0].price}.
 *
 * @param steps keys and indices
 */
public record StatePath(List<Object> steps) {
  public static final StatePath ROOT = new StatePath(List.of());

  /** The key under which a state has the answers of collaborators, by the keys of {@code given}. */
  public static final String READS = "@given";

  private static final Set<Object> WRAPPERS = Set.of(GivenAnswers.IN_TURN, GivenAnswers.CALL);

  /** Returns the place of the answer that has this key in {@code given}. */
  public static StatePath ofRead(String key) {
    return new StatePath(List.of(READS, key));
  }

  /** Returns the key of the answer in which this place lies; null if it lies in the inputs. */
  public @Nullable String read() {
    return steps.size() > 1 && steps.get(0).equals(READS) ? (String) steps.get(1) : null;
  }

  /** Returns the steps without those that only hold answers. */
  private List<Object> named() {
    if (read() == null) {
      return steps;
    }
    return IntStream.range(1, steps.size())
        .filter(
            i -> !WRAPPERS.contains(steps.get(i)) && !steps.get(i - 1).equals(GivenAnswers.CALL))
        .mapToObj(steps::get)
        .toList();
  }

  public StatePath then(Object keyOrIndex) {
    Object[] longer = steps.toArray(new Object[steps.size() + 1]);
    longer[steps.size()] = keyOrIndex;
    return new StatePath(List.of(longer));
  }

  /** Returns the value here, which is a missing node if there is none. */
  public JsonNode in(JsonNode state) {
    JsonNode value = state;
    for (Object step : steps) {
      value = child(value, step);
    }
    return value;
  }

  static JsonNode child(JsonNode parent, Object step) {
    return step instanceof Integer index ? parent.path(index) : parent.path((String) step);
  }

  /**
   * Returns the state with another value here; a missing node removes it. A state that no longer
   * has what this place lies in is returned as it is.
   */
  public JsonNode with(JsonNode state, JsonNode value) {
    return with(state, 0, value);
  }

  private JsonNode with(JsonNode parent, int depth, JsonNode value) {
    if (depth == steps.size()) {
      return value;
    }
    if (steps.get(depth) instanceof String key && parent instanceof ObjectNode object) {
      JsonNode old = object.path(key);
      JsonNode child = with(old, depth + 1, value);
      if (object instanceof StateKeyMap shared && !child.isMissingNode() && !old.isMissingNode()) {
        return shared.replacing(key, child);
      }
      ObjectNode copy = Json.object().setAll(object);
      return child.isMissingNode() ? copy.without(key) : copy.set(key, child);
    }
    if (steps.get(depth) instanceof Integer index
        && parent instanceof ArrayNode array
        && array.has(index)) {
      JsonNode child = with(array.get(index), depth + 1, value);
      ArrayNode copy = Json.array().addAll(array);
      if (child.isMissingNode()) {
        copy.remove(index);
      } else {
        copy.set(index, child);
      }
      return copy;
    }
    return parent;
  }

  /**
   * Returns the keys alone, which stand for this place in every element of its lists. Those of a
   * read start with its collaborator and its method, whatever the arguments.
   */
  public List<String> keys() {
    Stream<String> keys = named().stream().filter(String.class::isInstance).map(String.class::cast);
    String read = read();
    return read == null
        ? keys.toList()
        : Stream.concat(Stream.of(GivenKey.parse(read).call().split("\\.", -1)), keys.skip(1))
            .toList();
  }

  /** Whether this is the other place, or lies in it. */
  public boolean isWithin(StatePath other) {
    return steps.size() >= other.steps.size()
        && steps.subList(0, other.steps.size()).equals(other.steps);
  }

  @Override
  public String toString() {
    var text = new StringBuilder();
    for (Object step : named()) {
      text.append(step instanceof Integer ? "[" + step + "]" : (text.isEmpty() ? "" : ".") + step);
    }
    return steps.isEmpty() ? "the state" : text.toString();
  }
}
