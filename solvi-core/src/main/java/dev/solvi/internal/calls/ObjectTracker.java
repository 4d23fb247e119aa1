package dev.solvi.internal.calls;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.internal.bind.BeanLayout.StateField;
import dev.solvi.internal.bind.Binder;
import dev.solvi.internal.bind.Entities;
import dev.solvi.internal.bind.LazyAssociations;
import dev.solvi.internal.bind.LazyLoads;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.bind.WrittenObjects;
import dev.solvi.internal.calls.TrackedObject.Origin;
import dev.solvi.internal.json.Json;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Follows the changeable objects that pass between one decision and the world. Production and a
 * re-run both write the arguments of calls through it, and so spell them alike. Not thread-safe.
 */
public final class ObjectTracker {
  /**
   * The arguments of a call as they were before it.
   *
   * @param passed the objects among them that were not followed before
   */
  public record Arguments(ArrayNode json, List<TrackedObject> passed) {}

  private final Binder binder;
  private final LazyLoads lazy;
  private final IdentityHashMap<Object, TrackedObject> byIdentity = new IdentityHashMap<>(4);
  private final List<TrackedObject> inOrder = new ArrayList<>(4);
  private final List<TrackedObject> unstarted = new ArrayList<>(4);

  public ObjectTracker(Binder binder, LazyLoads lazy) {
    this.binder = binder;
    this.lazy = lazy;
  }

  Binder binder() {
    return binder;
  }

  public LazyLoads lazy() {
    return lazy;
  }

  List<TrackedObject> all() {
    return inOrder;
  }

  public @Nullable TrackedObject find(Object bean) {
    return byIdentity.get(LazyAssociations.behind(bean));
  }

  /** Follows an object from the next {@link #settle} on; null if it cannot change. */
  public @Nullable TrackedObject add(Object bean, JsonNode json, Origin origin) {
    if (Types.isImmutable(bean.getClass())) {
      return null;
    }
    var tracked = new TrackedObject(bean, json, origin);
    byIdentity.put(bean, tracked);
    inOrder.add(tracked);
    unstarted.add(tracked);
    return tracked;
  }

  /** Takes the baseline of the objects that were added, which must be complete by now. */
  public void settle() {
    unstarted.forEach(tracked -> tracked.start(lazy));
    unstarted.clear();
  }

  /** Follows all that is in a value, which no record describes. */
  public void addAllIn(@Nullable Object value, Origin origin) {
    binder.writeFields(
        value,
        null,
        new WrittenObjects() {
          @Override
          public Role role() {
            return Role.RESULT;
          }

          @Override
          public @Nullable JsonNode inPlaceOf(Object bean, @Nullable JavaType as, boolean nested) {
            return byIdentity.containsKey(bean) ? Json.object() : null;
          }

          @Override
          public void started(Object bean, ObjectNode json) {
            add(bean, json, origin);
          }
        });
    settle();
  }

  /** Gives an object the number by which its record refers to it. */
  public void number(TrackedObject tracked, int number) {
    tracked.number = number;
  }

  /** Notes that a collaborator has given an object back, and so may still have it. */
  public void handedBack(TrackedObject tracked) {
    if (tracked.origin == Origin.CODE) {
      tracked.origin = Origin.COLLABORATOR;
    }
  }

  /** Takes a field's present value for a collaborator's doing. */
  public void setByACollaborator(TrackedObject tracked, StateField field) {
    tracked.rebase(tracked.fields().indexOf(field), lazy);
  }

  /** Writes the arguments of a call. Follow it with {@link #afterTheCall}. */
  public Arguments arguments(WatchedMethod method, @Nullable Object[] values) {
    lazy.update();
    var passed = new ArrayList<TrackedObject>(0);
    boolean byId =
        method.effect() == CallEffect.READ && EntityStores.isOne(method.collaborator().type());
    var objects = new ComparedObjects(WrittenObjects.Role.ARGUMENT, passed, !byId);
    ArrayNode json = Json.array();
    try {
      for (int i = 0; i < values.length; i++) {
        json.add(
            Specifications.isOne(values[i])
                ? new Specifications(held -> binder.writeFields(held, null, objects))
                    .write(values[i])
                : binder.writeFields(values[i], method.parameters().get(i), objects));
      }
    } finally {
      settle();
    }
    return new Arguments(json, passed);
  }

  /** Returns the objects that a call is given itself, whether they are new or not. */
  List<TrackedObject> passedIn(Arguments arguments, @Nullable Object[] values) {
    var all = new ArrayList<>(arguments.passed());
    for (Object value : values) {
      TrackedObject known = value == null ? null : find(value);
      if (known != null && known.origin != Origin.CODE) {
        all.add(known);
      }
    }
    return all;
  }

  /**
   * Forgets what the code has only shown to a collaborator. An entity that was saved stays, since
   * the database will get its later changes too.
   */
  public void afterTheCall(Arguments arguments, CallEffect effect) {
    List<TrackedObject> passed = arguments.passed();
    boolean saved =
        effect == CallEffect.WRITE && passed.stream().anyMatch(TrackedObject::isAnEntity);
    for (TrackedObject tracked : passed) {
      if (saved) {
        handedBack(tracked);
      } else if (tracked.origin == Origin.CODE) {
        byIdentity.remove(tracked.bean());
        inOrder.remove(inOrder.lastIndexOf(tracked));
      }
    }
  }

  /** Writes a field's new value, in which an entity that the decision knows is just its id. */
  JsonNode changedValue(@Nullable Object value, @Nullable JavaType declared) {
    return binder.writeFields(
        value, declared, new ComparedObjects(WrittenObjects.Role.CHANGE, null, false));
  }

  /** Returns an object with just an entity's id; null if it is no entity, or has none yet. */
  @Nullable ObjectNode idOf(Object bean) {
    StateField field = Entities.idOf(bean.getClass());
    Object id = field == null ? null : field.valueIn(bean);
    return field == null || id == null
        ? null
        : Json.object().set(field.name(), binder.writeFields(id, Types.of(id.getClass())));
  }

  /**
   * Writes an entity that the decision already knows as its id, and unless a store only looks it
   * up, with its changes so far. How much else of it has been loaded is no part of what the code is
   * asking for.
   */
  private final class ComparedObjects implements WrittenObjects {
    private final Role role;
    private final @Nullable List<TrackedObject> passed;
    private final boolean withChanges;

    ComparedObjects(Role role, @Nullable List<TrackedObject> passed, boolean withChanges) {
      this.withChanges = withChanges;
      this.role = role;
      this.passed = passed;
    }

    @Override
    public Role role() {
      return role;
    }

    @Override
    public @Nullable JsonNode inPlaceOf(Object bean, @Nullable JavaType declared, boolean nested) {
      TrackedObject known = byIdentity.get(bean);
      ObjectNode id = known == null || known.origin == Origin.CODE ? null : idOf(bean);
      return known == null || id == null || nested || !withChanges
          ? id
          : id.setAll(new ObjectChanges(ObjectTracker.this).within(known));
    }

    @Override
    public void started(Object bean, ObjectNode json) {
      TrackedObject added =
          passed == null || byIdentity.containsKey(bean) ? null : add(bean, json, Origin.CODE);
      if (passed != null && added != null) {
        passed.add(added);
      }
    }

    @Override
    public JsonNode unloaded(
        Object association, @Nullable JavaType declared, Function<Object, JsonNode> writer) {
      StateField field = Entities.idOf(association.getClass().getSuperclass());
      JsonNode placeholder = LazyAssociations.placeholder(association);
      return field == null
          ? placeholder
          : Json.object().set(field.name(), placeholder.iterator().next());
    }
  }
}
