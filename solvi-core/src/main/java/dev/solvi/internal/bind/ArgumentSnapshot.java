package dev.solvi.internal.bind;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.internal.bind.BeanLayout.StateField;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.MapNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * A method's arguments as they were before its call, by which its changes to them are found. Only
 * fields are read, so no getter runs. Only the changes are an answer, so a field that an input has
 * gained or lost since is none.
 */
@SuppressWarnings("ReferenceEquality") // the user's equals may leave fields out
public final class ArgumentSnapshot {
  /** Has the elements that a collection has gained, where its other ones need not be loaded. */
  public static final String ADDED = "added";

  /** Has those that it has lost. */
  public static final String TAKEN_OUT = "removed";

  /** These are texts, since a comparison takes null and an absent key for the same. */
  public static final JsonNode CLEARED = TextNode.valueOf("(null)");

  private static final JsonNode REMOVED = TextNode.valueOf("(removed)");

  private sealed interface Part {}

  /** What cannot change, or is not looked into. */
  private record Fixed(@Nullable Object value) implements Part {}

  /** A value of the JDK's that can change, such as a {@code Date}. */
  private record Spelt(JsonNode json) implements Part {}

  private record Bean(Class<?> type, Map<StateField, Part> fields) implements Part {}

  private record Elements(List<Part> elements) implements Part {}

  private record Entries(Map<@Nullable Object, Part> entries) implements Part {}

  /**
   * An object that can change. If the graph has it in several places, its changes count in the
   * first, whenever each was loaded.
   */
  private static final class Watched implements Part {
    final Object value;
    Part content = NOTHING;
    int lastComparison;

    Watched(Object value) {
      this.value = value;
    }
  }

  /** An association that was not loaded. Once it is, it is watched as it was loaded. */
  private final class Unloaded implements Part {
    final Object association;
    final List<Object> additions;
    @Nullable Part content;

    Unloaded(Object association, int depth) {
      this.association = association;
      this.additions = lazy.follow(association, loaded -> content = take(loaded, depth));
    }
  }

  private static final Part NOTHING = new Fixed(null);

  private final JsonMapping mapping;
  private final Object state;
  private final Part before;
  private final LazyLoads lazy;
  private @Nullable IdentityHashMap<Object, Watched> seen;
  private int comparisons;

  /** Takes a lone argument, or a map of the arguments by name. */
  public ArgumentSnapshot(Object state, Binder binder) {
    this(state, binder, new LazyLoads(association -> {}));
  }

  /** Does the same in a decision that is told when an association is loaded. */
  public ArgumentSnapshot(Object state, Binder binder, LazyLoads lazy) {
    this.lazy = lazy;
    this.mapping = binder.mapping();
    this.state = state;
    this.before = take(state, 0);
  }

  private Part take(@Nullable Object wrapped, int depth) {
    Object value = contentOf(wrapped);
    if (value != null && LazyAssociations.isUnloaded(value)) {
      return new Unloaded(value, depth);
    }
    if (value == null
        || Types.isImmutable(value.getClass())
        || OpaqueValues.isOpaque(value.getClass())) {
      return new Fixed(value);
    }
    if (seen == null) {
      seen = new IdentityHashMap<>(4);
    }
    if (depth > JsonReader.MAX_DEPTH) {
      return new Fixed(value);
    }
    var watched = new Watched(value);
    Watched known = seen.putIfAbsent(value, watched);
    if (known != null) {
      return known;
    }
    watched.content = contentNow(value, depth);
    return watched;
  }

  private Part contentNow(Object value, int depth) {
    Collection<?> elements = elementsOf(value);
    if (elements != null) {
      var parts = new ArrayList<Part>(elements.size());
      elements.forEach(element -> parts.add(take(element, depth + 1)));
      return new Elements(parts);
    }
    if (value instanceof Map<?, ?> map) {
      var entries = new LinkedHashMap<@Nullable Object, Part>();
      map.forEach((key, member) -> entries.put(key, take(member, depth + 1)));
      return new Entries(entries);
    }
    if (Types.isPlatform(value.getClass())
        || value.getClass().isArray()
        || LibraryTypes.includes(value.getClass())
        || value instanceof JsonNode) {
      return new Spelt(spelling(value));
    }
    var fields = new LinkedHashMap<StateField, Part>();
    for (StateField field : BeanLayout.of(value.getClass()).fields()) {
      if (field.exposure() != BeanLayout.Exposure.IGNORED || field.association()) {
        Object member = field.valueIn(value);
        fields.put(field, isWithheld(field, member) ? new Fixed(member) : take(member, depth + 1));
      }
    }
    return new Bean(value.getClass(), fields);
  }

  /**
   * Returns the members that differ by now, with their new values; null if there are none. A list
   * that has kept its length has an element for each of its own, which is empty for an unchanged
   * one.
   *
   * @throws BindException if a new value has no JSON form
   */
  public @Nullable JsonNode changes() {
    lazy.update();
    comparisons++;
    return changes(before, state, null);
  }

  private @Nullable JsonNode changes(
      Part then, @Nullable Object wrapped, @Nullable JavaType declared) {
    if (then instanceof Watched watched) {
      boolean first = watched.lastComparison != comparisons;
      watched.lastComparison = comparisons;
      return changes(first ? watched.content : new Fixed(watched.value), wrapped, declared);
    } else if (then instanceof Unloaded unloaded) {
      return unloaded.content == null && !unloaded.additions.isEmpty()
          ? new GraphWriter(mapping, Binder.Use.LIVE_RESULT, null)
              .write(Map.of(ADDED, unloaded.additions), null)
          : changes(
              requireNonNullElse(unloaded.content, new Fixed(unloaded.association)),
              wrapped,
              declared);
    }
    Object now = contentOf(wrapped);
    if (then instanceof Fixed fixed
        && (fixed.value() == wrapped || isTheSame(fixed.value(), now))) {
      return null;
    } else if (now == null) {
      return CLEARED;
    } else if (then instanceof Spelt spelt && spelt.json().equals(spelling(now))) {
      return null;
    } else if (then instanceof Bean bean && bean.type() == now.getClass()) {
      return changedFields(bean, now, Types.specialized(declared, bean.type()));
    } else if (then instanceof Entries map && now instanceof Map<?, ?> entries) {
      return changedEntries(map.entries(), entries, contentType(declared));
    }
    Collection<?> elements = elementsOf(now);
    if (then instanceof Elements list
        && elements != null
        && elements.size() == list.elements().size()) {
      JsonNode changes = changedElements(list.elements(), elements, contentType(declared));
      if (changes == null || !(now instanceof Set)) {
        return changes;
      }
    }
    return new GraphWriter(mapping, Binder.Use.LIVE_RESULT, null).write(wrapped, declared);
  }

  private static boolean isTheSame(@Nullable Object then, @Nullable Object now) {
    return then == now || (then != null && Types.isImmutable(then.getClass()) && then.equals(now));
  }

  private @Nullable JsonNode changedFields(Bean then, Object now, JavaType type) {
    ObjectNode changes = Json.object();
    then.fields()
        .forEach(
            (field, part) -> {
              Object value = field.valueIn(now);
              JsonNode change =
                  isWithheld(field, value)
                          && !(part instanceof Fixed fixed && isTheSame(fixed.value(), value))
                      ? OpaqueValues.placeholder(requireNonNull(value).getClass())
                      : changes(part, value, field.typeIn(type));
              if (change != null) {
                changes.set(field.name(), change);
              }
            });
    return changes.isEmpty() ? null : changes;
  }

  private @Nullable JsonNode changedEntries(
      Map<@Nullable Object, Part> then, Map<?, ?> now, @Nullable JavaType content) {
    var changes = new MapNode();
    var gone = new LinkedHashMap<>(then);
    now.forEach(
        (key, value) -> {
          Part part = gone.remove(key);
          JsonNode change =
              part == null && value == null
                  ? CLEARED
                  : changes(requireNonNullElse(part, NOTHING), value, content);
          if (change != null) {
            changes.set(String.valueOf(key), change);
          }
        });
    gone.keySet().forEach(key -> changes.set(String.valueOf(key), REMOVED));
    return changes.isEmpty() ? null : changes;
  }

  private @Nullable JsonNode changedElements(
      List<Part> then, Collection<?> now, @Nullable JavaType content) {
    ArrayNode changes = Json.array();
    boolean any = false;
    for (Object element : now) {
      JsonNode change = changes(then.get(changes.size()), element, content);
      any |= change != null;
      changes.add(requireNonNullElseGet(change, Json::object));
    }
    return any ? changes : null;
  }

  private boolean isWithheld(StateField field, @Nullable Object value) {
    return field.exposure() == BeanLayout.Exposure.HIDDEN
        && value != null
        && OpaqueValues.isWithheld(field.field(), value, mapping);
  }

  private static JsonNode spelling(Object value) {
    try {
      return Binder.standard().write(value, null, Binder.Use.LIVE_RESULT);
    } catch (BindException e) {
      return OpaqueValues.placeholder(value.getClass());
    }
  }

  private static @Nullable Collection<?> elementsOf(Object value) {
    return value instanceof Collection<?> elements
        ? elements
        : value instanceof Object[] array ? Arrays.asList(array) : null;
  }

  private static @Nullable Object contentOf(@Nullable Object holder) {
    Object value =
        holder instanceof AtomicReference<?> cell ? cell.get() : Optionals.unwrap(holder);
    return value == null ? null : LazyAssociations.behind(value);
  }

  private static @Nullable JavaType contentType(@Nullable JavaType container) {
    return container == null ? null : Types.contentOf(container);
  }
}
