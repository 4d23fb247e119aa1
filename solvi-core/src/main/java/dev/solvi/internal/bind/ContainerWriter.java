package dev.solvi.internal.bind;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.internal.bind.Binder.Use;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.MapNode;
import dev.solvi.internal.json.SetNode;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.BaseStream;
import org.jspecify.annotations.Nullable;

/** The part of a {@link GraphWriter} that writes the elements of lists, sets, streams and maps. */
record ContainerWriter(GraphWriter graph, JsonMapping mapping, Use use) {
  /** Reads a stream or an iterator to its end; leaves any other value to its placeholder. */
  JsonNode read(Object value, @Nullable JavaType declared, JsonNode placeholder) {
    Iterator<?> rest =
        value instanceof BaseStream<?, ?> stream
            ? stream.iterator()
            : value instanceof Iterator<?> iterator ? iterator : null;
    if (rest == null) {
      return placeholder;
    }
    var elements = new ArrayList<@Nullable Object>();
    while (rest.hasNext()) {
      if (elements.size() == GraphWriter.MAX_OBJECTS) {
        throw GraphWriter.tooMany();
      }
      elements.add(rest.next());
    }
    return elements(elements, declared, null);
  }

  static Collection<?> elementsOf(Object value) {
    if (value instanceof Collection<?> elements) {
      return elements;
    }
    var elements = new ArrayList<@Nullable Object>();
    if (value instanceof Iterable<?> iterable) {
      iterable.forEach(elements::add);
    } else {
      for (int i = 0; i < Array.getLength(value); i++) {
        elements.add(Array.get(value, i));
      }
    }
    return elements;
  }

  JsonNode elements(Collection<?> values, @Nullable JavaType declared, @Nullable JsonNode spelt) {
    if (spelt != null && spelt.size() != values.size()) {
      return spelt;
    }
    JavaType content = GraphWriter.contentOf(declared);
    var elements = new ArrayList<JsonNode>(values.size());
    for (Object value : values) {
      elements.add(graph.write(value, content, spelt == null ? null : spelt.get(elements.size())));
    }
    return values instanceof Set ? SetNode.sorted(elements) : Json.array().addAll(elements);
  }

  /**
   * Pairs the entries with the members by their keys, or where those are spelt otherwise, by order.
   */
  ObjectNode entries(Map<?, ?> map, @Nullable JavaType declared, ObjectNode spelt) {
    boolean constants = map.keySet().stream().anyMatch(Enum.class::isInstance);
    ObjectNode json = constants ? spelt : new MapNode().setAll(spelt);
    List<String> keys = Json.keys(spelt);
    int place = 0;
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      String key = String.valueOf(entry.getKey());
      key = json.has(key) || keys.size() != map.size() ? key : keys.get(place);
      place++;
      if (json.has(key)) {
        JsonNode member = entry(entry.getValue(), graph.typeOf(key, declared), json.get(key));
        if (hidesItsFields(entry.getKey())) {
          json.remove(key);
          key = new FieldWriter(mapping, WrittenObjects.UNFOLLOWED).keyOf(entry.getKey(), 0);
        }
        json.set(key, member);
      }
    }
    return json;
  }

  /** A map of any objects stands for JSON, in which a constant is a plain word. */
  JsonNode entry(@Nullable Object value, @Nullable JavaType declared, @Nullable JsonNode spelt) {
    return graph.write(
        value,
        value instanceof Enum && declared != null && declared.isJavaLangObject() ? null : declared,
        spelt);
  }

  /** Jackson writes a key by its {@code toString}, which only for a record is sure to show all. */
  private boolean hidesItsFields(@Nullable Object key) {
    return use != Use.CATALOG_INPUT
        && key != null
        && !(key instanceof Record)
        && FieldWriter.writesFieldsOf(key.getClass(), mapping);
  }
}
