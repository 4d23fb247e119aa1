package dev.solvi.store;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.internal.json.BeanNode;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.MapNode;
import dev.solvi.internal.json.ReservedKeys;
import dev.solvi.internal.json.ValuePath;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * Rewrites the data in a recorded value, and spares what tells of its classes and references. No
 * method changes the tree that it is given, and a copy still tells its maps from its beans.
 */
final class RecordedData {
  /** The members that hold no data. */
  private static final Set<String> MARKS =
      Set.of(
          ReservedKeys.VARIANT,
          ReservedKeys.REF,
          ReservedKeys.OPAQUE,
          ReservedKeys.TYPES,
          ReservedKeys.ID,
          ReservedKeys.SAME);

  private RecordedData() {}

  static boolean isAMark(String key) {
    return MARKS.contains(key);
  }

  /** Returns a tree with each text and number replaced. */
  static JsonNode withScalars(JsonNode tree, UnaryOperator<JsonNode> replacement) {
    if (tree.isContainerNode()) {
      return withChildren(tree, child -> withScalars(child, replacement));
    }
    return tree.isNull() || tree.isBoolean() ? tree : replacement.apply(tree);
  }

  /** Returns a tree with the keys renamed at every depth, each given with its object. */
  static JsonNode withKeys(JsonNode tree, BiFunction<JsonNode, String, String> renaming) {
    JsonNode inside = withChildren(tree, child -> withKeys(child, renaming));
    return tree.isObject() ? withOwnKeys(inside, key -> renaming.apply(tree, key)) : inside;
  }

  /** Returns an object with its own keys renamed. Those that would become one are numbered. */
  static JsonNode withOwnKeys(JsonNode object, UnaryOperator<String> renaming) {
    ObjectNode copy = emptyLike(object);
    ObjectNode types = Json.object();
    var mapKeys = new HashSet<String>();
    int number = 1;
    for (String key : Json.keys(object)) {
      String wanted =
          MARKS.contains(key) || key.equals(ReservedKeys.VALUE) ? key : renaming.apply(key);
      String name = wanted;
      while (!name.equals(key) && (copy.has(name) || object.has(name))) {
        name = wanted + " " + ++number;
      }
      copy.set(name, object.get(key));
      if (object.path(ReservedKeys.TYPES).has(key)) {
        types.set(name, object.get(ReservedKeys.TYPES).get(key));
      }
      if (MapNode.isMapKey(object, key)) {
        mapKeys.add(name);
      }
    }
    if (copy instanceof BeanNode bean) {
      bean.markMapKeys(mapKeys);
    }
    return types.isEmpty() ? copy.without(ReservedKeys.TYPES) : copy.set(ReservedKeys.TYPES, types);
  }

  /**
   * Returns a tree with each value at a path replaced, or removed where the replacement is a
   * missing node. Unlike in {@link ValuePath#replace}, a map's keys match as loosely as names.
   *
   * @param removedKeys is given each key of a map that a {@code *} has removed
   */
  static JsonNode withValuesAt(
      ValuePath path,
      JsonNode tree,
      UnaryOperator<JsonNode> replacement,
      Consumer<String> removedKeys) {
    if (path.isRoot()) {
      return replacement.apply(tree);
    }
    if (!tree.isObject()) {
      return withChildren(tree, element -> withValuesAt(path, element, replacement, removedKeys));
    }
    ValuePath.Segment first = path.segments().get(0);
    ObjectNode copy = emptyLike(tree);
    for (String key : Json.keys(tree)) {
      ValuePath rest =
          tree.has(first.name()) ? path.inside(tree, key) : path.after(ValuePath.of(key));
      JsonNode value =
          rest == null || MARKS.contains(key)
              ? tree.get(key)
              : withValuesAt(rest, tree.get(key), replacement, removedKeys);
      if (!value.isMissingNode()) {
        copy.set(key, value);
      } else if (first.kind() == ValuePath.Kind.ANY && MapNode.isMapKey(tree, key)) {
        removedKeys.accept(key);
      }
    }
    return withOwnKeys(copy, UnaryOperator.identity()); // drops the classes of removed values
  }

  /** Whether {@link #withValuesAt} finds a value. */
  static boolean has(ValuePath path, JsonNode tree) {
    var found = new ArrayList<JsonNode>();
    withValuesAt(
        path,
        tree,
        value -> {
          found.add(value);
          return value;
        },
        key -> {});
    return !found.isEmpty();
  }

  private static JsonNode withChildren(JsonNode tree, UnaryOperator<JsonNode> replacement) {
    if (!tree.isObject()) {
      return tree.isArray() ? Json.withElements(tree, replacement) : tree;
    }
    ObjectNode copy = emptyLike(tree);
    for (String key : Json.keys(tree)) {
      copy.set(key, MARKS.contains(key) ? tree.get(key) : replacement.apply(tree.get(key)));
    }
    return copy;
  }

  static ObjectNode emptyLike(JsonNode object) {
    if (object instanceof BeanNode bean) {
      var copy = new BeanNode(bean.source());
      copy.markMapKeys(MapNode.mapKeysOf(bean));
      return copy;
    }
    return object instanceof MapNode ? new MapNode() : Json.object();
  }
}
