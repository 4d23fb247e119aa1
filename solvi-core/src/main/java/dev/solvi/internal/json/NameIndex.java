package dev.solvi.internal.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A fixed set of names, prepared for matching many objects' keys against it. Thread-safe. */
public final class NameIndex {
  private final Set<String> names;
  private final Map<String, String> byUniqueKey = new HashMap<>();

  public NameIndex(Collection<String> names) {
    this.names = Collections.unmodifiableSet(new LinkedHashSet<>(names));
    var ambiguous = new HashSet<String>();
    for (String name : this.names) {
      String key = Names.key(name);
      if (byUniqueKey.put(key, name) != null) {
        ambiguous.add(key);
      }
    }
    byUniqueKey.keySet().removeAll(ambiguous);
  }

  public Set<String> names() {
    return names;
  }

  /** Returns the name that the written one means, by the rule of {@link Names#match}, or null. */
  public @Nullable String match(String written) {
    return names.contains(written) ? written : byUniqueKey.get(Names.key(written));
  }

  /**
   * Returns the object with its keys spelt as in this index. Keys that mean no name stay as they
   * are, and so do two keys that both loosely mean one name, which is passed to {@code ambiguous}.
   */
  public JsonNode respell(JsonNode object, BiConsumer<String, List<String>> ambiguous) {
    Map<String, List<String>> spellings = null;
    for (Iterator<String> keys = object.fieldNames(); keys.hasNext(); ) {
      String key = keys.next();
      String name = names.contains(key) ? null : byUniqueKey.get(Names.key(key));
      if (name != null && !object.has(name)) {
        spellings = spellings == null ? new LinkedHashMap<>() : spellings;
        spellings.computeIfAbsent(name, unused -> new ArrayList<>(1)).add(key);
      }
    }
    if (spellings == null) {
      return object;
    }
    ObjectNode respelt = Json.object().setAll((ObjectNode) object);
    spellings.forEach(
        (name, keys) -> {
          if (keys.size() == 1) {
            respelt.set(name, respelt.remove(keys.get(0)));
          } else {
            ambiguous.accept(name, keys);
          }
        });
    return respelt;
  }

  /**
   * Returns each name that the object lacks, with the unread key that looks like its misspelling.
   */
  public Map<String, String> nearMisses(JsonNode object) {
    var unread = new ArrayList<String>();
    var missing = new LinkedHashSet<>(names);
    for (String key : Json.keys(object)) {
      String name = match(key);
      if (name == null) {
        unread.add(key);
      } else {
        missing.remove(name);
      }
    }
    var misses = new LinkedHashMap<String, String>();
    for (String name : missing) {
      String key = Names.nearest(name, unread);
      if (key != null) {
        misses.put(name, key);
      }
    }
    return misses;
  }
}
