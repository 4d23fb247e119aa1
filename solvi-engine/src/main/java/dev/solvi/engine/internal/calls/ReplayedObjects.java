package dev.solvi.engine.internal.calls;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.calls.UnansweredCall.Wanted;
import dev.solvi.internal.bind.BeanLayout;
import dev.solvi.internal.bind.BeanLayout.StateField;
import dev.solvi.internal.bind.BindException;
import dev.solvi.internal.bind.Entities;
import dev.solvi.internal.bind.LazyAssociations;
import dev.solvi.internal.bind.LibraryTypes;
import dev.solvi.internal.bind.RestoredObjects;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.bind.VariantNames;
import dev.solvi.internal.bytecode.Proxies;
import dev.solvi.internal.calls.FilledArguments;
import dev.solvi.internal.calls.ObjectTracker;
import dev.solvi.internal.calls.TrackedObject;
import dev.solvi.internal.calls.TrackedObject.Origin;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.ReservedKeys;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Restores the objects that one decision is given. What was one object then is one object again,
 * and a part that the record lacks stops the decision that needs it. Not thread-safe.
 */
final class ReplayedObjects implements RestoredObjects {
  /** Where a value comes from. */
  enum Source {
    INPUT,
    RECORD,
    GIVEN
  }

  private final ReplaySetup setup;
  private final ObjectTracker tracker;
  private final NumberedNodes numbered;
  private final InputCopies copies;
  private final JsonNode given;
  private final Function<UnansweredCall, UnansweredCall> stop;
  private final Map<Integer, Object> byNumber = new HashMap<>();
  private Source source = Source.RECORD;

  ReplayedObjects(
      ReplaySetup setup,
      ObjectTracker tracker,
      NumberedNodes numbered,
      InputCopies copies,
      JsonNode given,
      Function<UnansweredCall, UnansweredCall> stop) {
    this.setup = setup;
    this.tracker = tracker;
    this.numbered = numbered;
    this.copies = copies;
    this.given = given;
    this.stop = stop;
  }

  /** Runs work that restores values through this, and then follows the objects that it made. */
  <T extends @Nullable Object> T from(Source other, Supplier<T> restoring) {
    Source before = source;
    source = other;
    try {
      return restoring.get();
    } finally {
      source = before;
      tracker.settle();
    }
  }

  @Nullable Object read(JsonNode json, JavaType type) {
    return setup.values().read(json, type, this);
  }

  /** Takes an object of the code's own for the one that the record has under a number. */
  void bind(int number, TrackedObject tracked) {
    byNumber.put(number, tracked.bean());
    tracker.number(tracked, number);
  }

  /** Sets the fields that a collaborator set, in those objects that this run has too. */
  void apply(JsonNode setsByNumber) {
    for (Map.Entry<String, JsonNode> object : Json.members(setsByNumber)) {
      Object bean =
          FilledArguments.isOne(object.getKey())
              ? null
              : byNumber.get(Integer.valueOf(object.getKey()));
      for (Map.Entry<String, JsonNode> member : Json.members(object.getValue())) {
        StateField field =
            bean == null ? null : BeanLayout.of(bean.getClass()).field(member.getKey());
        if (bean != null && field != null) {
          set(bean, field, read(member.getValue(), field.typeIn(Types.of(bean.getClass()))));
        }
      }
    }
  }

  /** Sets a field as a collaborator would, so that it counts as no change by the code. */
  void set(Object bean, StateField field, @Nullable Object value) {
    try {
      field.field().set(bean, value);
    } catch (IllegalAccessException e) {
      throw new BindException(field.name() + " cannot be set");
    }
    tracker.settle();
    TrackedObject tracked = tracker.find(bean);
    if (tracked != null) {
      tracker.setByACollaborator(tracked, field);
    }
  }

  @Override
  public @Nullable Object inPlaceOf(JsonNode json, JavaType type) {
    Class<?> raw = type.getRawClass();
    if (json.isArray()) {
      return raw.isInterface() && numbered.awaitsAnArgument(json, byNumber::containsKey)
          ? loadedWhenTouched(json, type)
          : null;
    } else if (LazyAssociations.isPlaceholder(json)) {
      return neverLoaded(json.get(ReservedKeys.LAZY), type);
    } else if (json.has(ReservedKeys.SAME)) {
      return same(json, type);
    } else if (json.has(ReservedKeys.ID)) {
      Object known = byNumber.get(json.get(ReservedKeys.ID).asInt());
      return source != Source.INPUT || (copies.isOfTheFirst(json) && raw.isInstance(known))
          ? known
          : null;
    } else if (json.has(ReservedKeys.OPAQUE)) {
      return null;
    }
    return source != Source.INPUT && isAProjection(json, type)
        ? Proxies.of(raw, new RestoredProjection(json, this))
        : null;
  }

  private static boolean isAProjection(JsonNode json, JavaType type) {
    Class<?> raw = type.getRawClass();
    return raw.isInterface()
        && !raw.isSealed()
        && !Types.isPlatform(raw)
        && !type.isContainerType()
        && !json.has(ReservedKeys.VARIANT)
        && !json.has(ReservedKeys.REF)
        && !VariantNames.isNamedByJackson(raw)
        && !LibraryTypes.includes(raw);
  }

  private @Nullable Object same(JsonNode reference, JavaType type) {
    int number = reference.get(ReservedKeys.SAME).asInt();
    Object known = byNumber.get(number);
    if (known != null) {
      TrackedObject tracked = tracker.find(known);
      if (tracked != null) {
        tracker.handedBack(tracked);
      }
      return known;
    }
    JsonNode json = numbered.given(number);
    if (json == null) {
      throw lacking(
          "the code reads a %s that was there because the decision had saved it, and no longer does"
              .formatted(Types.name(type)));
    }
    return read(json, VariantNames.typeOf(reference, type));
  }

  /** A collection that was loaded late may hold what the decision had saved by then. */
  private Object loadedWhenTouched(JsonNode json, JavaType type) {
    Source then = source;
    return UnloadedStandIn.of(
        type.getRawClass(),
        null,
        () -> {
          numbered.stopWaitingFor(json);
          return requireNonNull(from(then, () -> read(json, type)));
        },
        tracker.lazy()::update);
  }

  private Object neverLoaded(JsonNode id, JavaType type) {
    Class<?> raw = type.getRawClass();
    StateField field = type.isContainerType() ? null : Entities.idOf(raw);
    String problem =
        source == Source.GIVEN
            ? "the code reads a %s that is given as not loaded; give its content"
            : "the code reads a lazy %s that the recorded decision did not load";
    try {
      return UnloadedStandIn.of(
          raw,
          field == null ? null : new UnloadedStandIn.Id(id, read(id, field.typeIn(type))),
          () -> {
            throw lacking(problem.formatted(Types.name(type)));
          },
          tracker.lazy()::update);
    } catch (IllegalArgumentException noProxy) {
      throw lacking(problem.formatted(Types.name(type)));
    }
  }

  @Override
  public void made(Object bean, JsonNode json) {
    if (source == Source.GIVEN) {
      requireKnownKeys(json, BeanLayout.of(bean.getClass()));
    }
    TrackedObject tracked =
        tracker.add(bean, json, source == Source.INPUT ? Origin.INPUT : Origin.COLLABORATOR);
    JsonNode number = json.get(ReservedKeys.ID);
    if (tracked != null
        && number != null
        && (source != Source.INPUT || !byNumber.containsKey(number.asInt()))) {
      bind(number.asInt(), tracked);
    }
  }

  @Override
  public boolean isAFurtherCopy(JsonNode json) {
    return source == Source.INPUT && json.has(ReservedKeys.ID);
  }

  /** Also notes the numbered objects that are not followed, such as records that cannot change. */
  @Override
  public @Nullable Object shared(@Nullable Object value, JsonNode json, JavaType type) {
    if (source != Source.INPUT || value == null) {
      return value;
    } else if (json.path(ReservedKeys.ID).isInt() && !Types.isPlatform(value.getClass())) {
      byNumber.putIfAbsent(json.get(ReservedKeys.ID).intValue(), value);
    }
    return copies.shared(value, json, type);
  }

  private static void requireKnownKeys(JsonNode json, BeanLayout layout) {
    List<String> fields = layout.fields().stream().map(StateField::name).toList();
    for (String key : Json.keys(json)) {
      String meant =
          key.startsWith("@") || layout.field(key) != null ? null : Names.nearest(key, fields);
      if (meant != null && Names.match(meant, Json.keys(json)) == null) {
        throw new BindException("\"%s\" is no field; did you mean %s?".formatted(key, meant));
      }
    }
  }

  /** A case may leave out what its decision does not depend on. A record has all that there was. */
  @Override
  public @Nullable JsonNode absent(StateField field, JavaType owner) {
    String key = owner.getRawClass().getSimpleName() + "." + field.name();
    JavaType type = field.typeIn(owner);
    if (source == Source.INPUT) {
      return null; // the diff has checked the input as a whole
    } else if (given.has(key)) {
      return given.get(key).isNull() ? null : given.get(key);
    } else if (Modifier.isTransient(field.field().getModifiers())
        || (source == Source.GIVEN && !type.isPrimitive())
        || !setup.code().mayRead(field.field())) {
      return null;
    } else if (source == Source.GIVEN) {
      throw BindException.missing(field.name(), type, null);
    }
    throw stop.apply(
        new UnansweredCall(
            "the code reads %s, which the record lacks; supply it with solvi.defaults=%s=VALUE"
                .formatted(key, key),
            new Wanted(key, type)));
  }

  /** Stops the decision, and returns what is to be thrown. */
  UnansweredCall lacking(String problem) {
    return stop.apply(new UnansweredCall(problem, null));
  }
}
