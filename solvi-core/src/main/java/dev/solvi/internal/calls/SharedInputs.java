package dev.solvi.internal.calls;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.MapNode;
import dev.solvi.internal.json.ReservedKeys;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds what a live input holds more than once. It is written in full in each place, so that paths
 * lead where they do in the code. The copies of a record or bean get one number. A list, a map or a
 * date has no room for that, so a note lists its places. Not thread-safe.
 */
public final class SharedInputs {
  /**
   * The note of a decision whose input holds something twice. For each such value without a number
   * it has the paths, as lists of names and positions. A map's entry goes by its position, since
   * its key is data.
   */
  public static final String NOTE = "solvi.shared";

  /** The nodes of one object, in the order of their writing. */
  private static final class Copies {
    final List<JsonNode> nodes = new ArrayList<>(2);
    final boolean numbered;

    /** The places, as far as they are not the same field in the copies of one bean. */
    final Set<List<Object>> homes = new HashSet<>();

    final ArrayNode paths = Json.array();

    Copies(JsonNode first, boolean numbered) {
      this.nodes.add(first);
      this.numbered = numbered;
    }
  }

  private final IdentityHashMap<Object, JsonNode> firstNodes = new IdentityHashMap<>(4);
  private final IdentityHashMap<JsonNode, Copies> byNode = new IdentityHashMap<>(0);
  private final List<Copies> repeated = new ArrayList<>(0);
  private boolean anyNumbered;

  SharedInputs() {}

  /** Takes a record that cannot change, or else one of the values that get no number. */
  void add(Object value, JsonNode json, boolean numbered) {
    JsonNode first = firstNodes.putIfAbsent(value, json);
    if (first != null) {
      Copies copies = byNode.computeIfAbsent(first, unused -> new Copies(first, numbered));
      if (copies.nodes.size() == 1) {
        repeated.add(copies);
      }
      copies.nodes.add(json);
      byNode.put(json, copies);
      anyNumbered |= numbered;
    }
  }

  /** Is told of a repeated object that is numbered elsewhere. */
  void addABean() {
    anyNumbered = true;
  }

  void numberTheRecords(IntSupplier numbers) {
    for (Copies copies : repeated) {
      if (copies.numbered) {
        int number = numbers.getAsInt();
        copies.nodes.forEach(json -> ((ObjectNode) json).put(ReservedKeys.ID, number));
      }
    }
  }

  /** Returns the note for the finished state; null if it holds nothing twice. */
  @Nullable ArrayNode note(JsonNode state) {
    if (repeated.isEmpty() && !anyNumbered) {
      return null;
    } else if (repeated.stream().anyMatch(each -> !each.numbered)) {
      locate(state, new ArrayList<>(), 0, 0);
    }
    ArrayNode note = Json.array();
    repeated.stream().filter(each -> each.homes.size() > 1).forEach(each -> note.add(each.paths));
    return note.isEmpty() && !anyNumbered ? null : note;
  }

  /** The owner is the number of the nearest numbered object, which stands at that depth. */
  private void locate(JsonNode json, List<JsonNode> path, int owner, int depth) {
    Copies copies = byNode.get(json);
    if (copies != null && !copies.numbered) {
      copies.homes.add(List.of(owner, List.copyOf(path.subList(depth, path.size()))));
      copies.paths.add(Json.array().addAll(path));
    }
    boolean byName = json.isObject() && (path.isEmpty() || !(json instanceof MapNode));
    List<String> names = byName ? Json.keys(json) : List.of();
    JsonNode number = json.path(ReservedKeys.ID);
    int position = 0;
    for (JsonNode child : json) {
      path.add(byName ? TextNode.valueOf(names.get(position)) : IntNode.valueOf(position));
      locate(
          child,
          path,
          number.isInt() ? number.intValue() : owner,
          number.isInt() ? path.size() - 1 : depth);
      path.remove(path.size() - 1);
      position++;
    }
  }
}
