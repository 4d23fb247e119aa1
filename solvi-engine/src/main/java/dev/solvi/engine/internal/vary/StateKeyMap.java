package dev.solvi.engine.internal.vary;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.internal.json.Json;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A read-only JSON object whose variants share its keys, so that {@link StatePath#with} copies one
 * array and no hash table. Searches start from these, as they make millions of variants.
 */
@SuppressWarnings("unchecked") // inherited: ObjectNode narrows the generic deepCopy()
public final class StateKeyMap extends ObjectNode {
  private final transient Members members;
  private final long stateHash;

  private StateKeyMap(Members members, long stateHash) {
    super(JsonNodeFactory.instance, members);
    this.members = members;
    this.stateHash = stateHash;
  }

  /** Returns an equal value, in which plain objects are of this class down to the first list. */
  public static JsonNode copyOf(JsonNode value) {
    if (value.getClass() != ObjectNode.class) {
      return value;
    }
    List<String> keys = List.copyOf(Json.keys(value));
    var positions = new HashMap<String, Integer>();
    keys.forEach(key -> positions.put(key, positions.size()));
    JsonNode[] values = keys.stream().map(key -> copyOf(value.get(key))).toArray(JsonNode[]::new);
    return new StateKeyMap(new Members(keys, positions, values), StateHash.of(value));
  }

  /** Returns this object with another value for a key that it has. */
  StateKeyMap replacing(String key, JsonNode value) {
    int position = Objects.requireNonNull(members.positions.get(key));
    JsonNode[] values = Arrays.copyOf(members.values, members.values.length);
    long change = StateHash.ofMember(key, value) - StateHash.ofMember(key, values[position]);
    values[position] = value;
    return new StateKeyMap(
        new Members(members.keys, members.positions, values), stateHash + change);
  }

  long stateHash() {
    return stateHash;
  }

  @Override
  public Iterator<String> fieldNames() {
    return members.keys.iterator();
  }

  @Override
  public Iterator<JsonNode> elements() {
    return Arrays.asList(members.values).iterator();
  }

  private static final class Members extends AbstractMap<String, JsonNode> {
    final List<String> keys;
    final Map<String, Integer> positions;
    final JsonNode[] values;

    Members(List<String> keys, Map<String, Integer> positions, JsonNode[] values) {
      this.keys = keys;
      this.positions = positions;
      this.values = values;
    }

    @Override
    public @Nullable JsonNode get(Object key) {
      Integer position = positions.get(key);
      return position == null ? null : values[position];
    }

    @Override
    public int size() {
      return values.length;
    }

    @Override
    public Set<Entry<String, JsonNode>> entrySet() {
      return new AbstractSet<>() {
        @Override
        public Iterator<Entry<String, JsonNode>> iterator() {
          var entries = new ArrayList<Entry<String, JsonNode>>(values.length);
          for (int i = 0; i < values.length; i++) {
            entries.add(Map.entry(keys.get(i), values[i]));
          }
          return Collections.unmodifiableList(entries).iterator();
        }

        @Override
        public int size() {
          return values.length;
        }
      };
    }
  }
}
