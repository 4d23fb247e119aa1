package dev.solvi.internal.calls;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.bind.BeanLayout;
import dev.solvi.internal.bind.BeanLayout.StateField;
import dev.solvi.internal.bind.Entities;
import dev.solvi.internal.bind.LazyAssociations;
import dev.solvi.internal.bind.LazyLoads;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An object that has passed between a decision and the world, with its fields as they were. */
public final class TrackedObject {
  /** How the decision came by it. */
  public enum Origin {
    /** It is an input, whose changes count among those to the arguments. */
    INPUT,
    /** A collaborator has given it, or has been given it to keep. */
    COLLABORATOR,
    /** The code has made it, and is passing it to a collaborator. */
    CODE
  }

  private final Object bean;
  private final JsonNode json;
  private final List<StateField> fields;

  /** What the code's changes are measured against. */
  private final @Nullable Object[] baseline;

  /** The fields when the latest call began. */
  private final @Nullable Object[] beforeTheCall;

  /** By field, what has been added to a collection that is still not loaded. */
  private final Map<Integer, List<Object>> additions = new HashMap<>(0);

  Origin origin;

  /** By which the record refers to it; 0 while nothing does. */
  int number;

  TrackedObject(Object bean, JsonNode json, Origin origin) {
    this.bean = bean;
    this.json = json;
    this.origin = origin;
    this.fields = List.copyOf(BeanLayout.of(bean.getClass()).fields());
    this.baseline = new Object[fields.size()];
    this.beforeTheCall = new Object[fields.size()];
  }

  public Object bean() {
    return bean;
  }

  /** Returns the node that has its fields as they first were. */
  public JsonNode json() {
    return json;
  }

  List<StateField> fields() {
    return fields;
  }

  boolean isAnEntity() {
    return Entities.idOf(bean.getClass()) != null;
  }

  /** Takes the fields as they are now for the baseline. */
  void start(LazyLoads lazy) {
    for (int i = 0; i < baseline.length; i++) {
      rebase(i, lazy);
    }
  }

  /** Takes a field's present value for none of the code's doing. */
  void rebase(int field, LazyLoads lazy) {
    Object value = fields.get(field).valueIn(bean);
    baseline[field] = FieldValue.copyOf(value);
    beforeTheCall[field] = baseline[field];
    additions.remove(field);
    if ((value instanceof Collection || value instanceof Map)
        && LazyAssociations.isUnloaded(value)) {
      additions.put(field, lazy.follow(value, content -> loaded(field, value, content)));
    }
  }

  @SuppressWarnings("ReferenceEquality") // equals would load it
  private void loaded(int field, Object association, Object content) {
    if (baseline[field] == association) {
      baseline[field] = FieldValue.copyOf(content);
      additions.remove(field);
    }
    if (beforeTheCall[field] == association) {
      beforeTheCall[field] = FieldValue.copyOf(association);
    }
  }

  void beforeACall() {
    for (int i = 0; i < beforeTheCall.length; i++) {
      Object value = fields.get(i).valueIn(bean);
      if (!FieldValue.isStill(beforeTheCall[i], value)) {
        beforeTheCall[i] = FieldValue.copyOf(value);
      }
    }
  }

  boolean hasChangedInTheCall(int field) {
    return !FieldValue.isStill(beforeTheCall[field], fields.get(field).valueIn(bean));
  }

  boolean hasChanged(int field) {
    return !additionsTo(field).isEmpty()
        || !FieldValue.isStill(baseline[field], fields.get(field).valueIn(bean));
  }

  @Nullable Object baselineOf(int field) {
    return baseline[field];
  }

  List<Object> additionsTo(int field) {
    return additions.getOrDefault(field, List.of());
  }

  /** Returns the beans that its fields held at first, directly or in containers. */
  List<Object> heldAtFirst(int field) {
    var held = new ArrayList<Object>(0);
    collect(baseline[field], held);
    return held;
  }

  private static void collect(@Nullable Object copy, List<Object> held) {
    if (copy instanceof FieldValue.Parts parts) {
      parts.copies().forEach(part -> collect(part, held));
    } else if (copy != null) {
      held.add(copy);
    }
  }
}
