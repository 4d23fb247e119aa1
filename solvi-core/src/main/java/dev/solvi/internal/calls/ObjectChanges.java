package dev.solvi.internal.calls;

import static java.util.Comparator.comparingInt;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.internal.bind.ArgumentSnapshot;
import dev.solvi.internal.bind.BeanLayout.StateField;
import dev.solvi.internal.bind.Entities;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.json.BeanNode;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.ReservedKeys;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Describes what a decision's code has changed in the objects that it got from collaborators. */
public final class ObjectChanges {
  private final ObjectTracker tracker;
  private final Set<TrackedObject> entered = new HashSet<>();

  public ObjectChanges(ObjectTracker tracker) {
    this.tracker = tracker;
  }

  /** Returns the changes of a re-run, in which the record has numbered the objects. */
  public ObjectNode byClass() {
    return byClass(tracked -> tracked.number);
  }

  /**
   * Returns, under the simple name of each class, a list of its changed objects. Each has its id,
   * or else its number if it has one, and the fields that differ.
   */
  ObjectNode byClass(ToIntFunction<TrackedObject> numbering) {
    tracker.lazy().update();
    var changed = new LinkedHashMap<TrackedObject, ObjectNode>();
    for (TrackedObject tracked : List.copyOf(tracker.all())) {
      ObjectNode fields = tracked.origin == TrackedObject.Origin.COLLABORATOR ? of(tracked) : null;
      if (fields != null && !fields.isEmpty()) {
        var json = new BeanNode(tracked.bean().getClass());
        ObjectNode id = tracker.idOf(tracked.bean());
        int number = numbering.applyAsInt(tracked);
        if (id != null) {
          json.setAll(id);
        } else if (number > 0) {
          json.put(ReservedKeys.ID, number);
        }
        changed.put(tracked, json.setAll(fields));
      }
    }
    ObjectNode byClass = Json.object();
    changed.keySet().stream()
        .sorted(comparingInt(tracked -> tracked.number == 0 ? Integer.MAX_VALUE : tracked.number))
        .forEach(
            tracked ->
                listIn(byClass, tracked.bean().getClass().getSimpleName())
                    .add(changed.get(tracked)));
    return byClass;
  }

  /** Counts the fields that the code has changed so far in the entities that a query may see. */
  public int countSeenBy(WatchedMethod query) {
    return countIn(entity -> EntityStores.keeps(query.collaborator().type(), entity));
  }

  /** Does the same for all entities, as a commit would see them. */
  public int count() {
    tracker.lazy().update();
    return countIn(entity -> true);
  }

  private int countIn(Predicate<Object> entities) {
    int count = 0;
    for (TrackedObject tracked : tracker.all()) {
      if (tracked.origin == TrackedObject.Origin.COLLABORATOR
          && tracked.isAnEntity()
          && entities.test(tracked.bean())) {
        for (int i = 0; i < tracked.fields().size(); i++) {
          count += isChangedByTheCode(tracked, i) ? 1 : 0;
        }
      }
    }
    return count;
  }

  private static boolean isChangedByTheCode(TrackedObject tracked, int field) {
    return tracked.hasChanged(field)
        && !Entities.isGenerated(tracked.fields().get(field), tracked.bean().getClass());
  }

  private static ArrayNode listIn(ObjectNode object, String key) {
    return object.get(key) instanceof ArrayNode list ? list : object.putArray(key);
  }

  /** Returns an entity's changes, with those in the objects that are parts of it. */
  ObjectNode within(TrackedObject tracked) {
    entered.add(tracked);
    ObjectNode changes = of(tracked);
    for (int i = 0; i < tracked.fields().size(); i++) {
      String name = tracked.fields().get(i).name();
      var parts = new ArrayList<JsonNode>(0);
      for (Object held : changes.has(name) ? List.of() : tracked.heldAtFirst(i)) {
        TrackedObject part = tracker.find(held);
        if (part != null && !part.isAnEntity() && !entered.contains(part)) {
          parts.add(within(part));
        }
      }
      if (!parts.stream().allMatch(JsonNode::isEmpty)) {
        boolean many = tracked.baselineOf(i) instanceof FieldValue.Parts;
        changes.set(name, many ? Json.array().addAll(parts) : parts.get(0));
      }
    }
    return changes;
  }

  private ObjectNode of(TrackedObject tracked) {
    ObjectNode changes = Json.object();
    for (int i = 0; i < tracked.fields().size(); i++) {
      StateField field = tracked.fields().get(i);
      if (isChangedByTheCode(tracked, i)) {
        JsonNode placeholder = tracker.binder().inPlaceOfAField(field, tracked.bean());
        JsonNode value = placeholder != null ? placeholder : newValue(tracked, i);
        if (!value.isMissingNode()) {
          changes.set(field.name(), value);
        }
      }
    }
    return changes;
  }

  private JsonNode newValue(TrackedObject tracked, int index) {
    StateField field = tracked.fields().get(index);
    Object value = field.valueIn(tracked.bean());
    JavaType type = field.typeIn(Types.of(tracked.bean().getClass()));
    if (value == null) {
      return ArgumentSnapshot.CLEARED;
    }
    Map<String, List<@Nullable Object>> moves =
        tracked.isAnEntity() && value instanceof Collection ? moves(tracked, index) : Map.of();
    if (moves.isEmpty()) {
      return tracker.changedValue(value, type);
    }
    ObjectNode json = Json.object();
    moves.forEach((move, elements) -> json.set(move, tracker.changedValue(elements, type)));
    return json;
  }

  /** An entity's collection can be added to unloaded, so only what came and went is known of it. */
  private static Map<String, List<@Nullable Object>> moves(TrackedObject tracked, int index) {
    var moves = new LinkedHashMap<String, List<@Nullable Object>>();
    Object now = FieldValue.copyOf(tracked.fields().get(index).valueIn(tracked.bean()));
    if (tracked.baselineOf(index) instanceof FieldValue.Parts before
        && now instanceof FieldValue.Parts after) {
      moves.put(ArgumentSnapshot.ADDED, FieldValue.without(after.copies(), before.copies()));
      moves.put(ArgumentSnapshot.TAKEN_OUT, FieldValue.without(before.copies(), after.copies()));
    } else if (FieldValue.areAlike(tracked.baselineOf(index), now)) {
      moves.put(ArgumentSnapshot.ADDED, new ArrayList<>(tracked.additionsTo(index)));
    }
    moves.values().removeIf(List::isEmpty);
    return moves.values().stream().flatMap(List::stream).allMatch(FieldValue::isTheValue)
        ? moves
        : Map.of();
  }
}
