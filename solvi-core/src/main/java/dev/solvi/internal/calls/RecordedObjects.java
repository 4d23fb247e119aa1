package dev.solvi.internal.calls;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.internal.bind.BeanLayout.StateField;
import dev.solvi.internal.bind.BindException;
import dev.solvi.internal.bind.LazyAssociations;
import dev.solvi.internal.bind.OpaqueValues;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.bind.VariantNames;
import dev.solvi.internal.bind.WrittenObjects;
import dev.solvi.internal.calls.TrackedObject.Origin;
import dev.solvi.internal.json.BeanNode;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.ReservedKeys;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Writes what a live decision is given, so that a re-run can restore it. An object is written once
 * and referred to by its number afterwards, and an association is written if and when the code has
 * it loaded. Not thread-safe.
 */
final class RecordedObjects {
  /** Past this, following a decision would slow it noticeably. */
  static final int MAX_OBJECTS = 20_000;

  private final ObjectTracker tracker;
  private final WrittenObjects inputs = new Given(WrittenObjects.Role.INPUT);
  private final WrittenObjects results = new Given(WrittenObjects.Role.RESULT);
  private final List<TrackedObject> numbered = new ArrayList<>(0);

  /**
   * A further node of an object in the input.
   *
   * @param late whether it was loaded while the code ran, which may have changed the object
   */
  private record Repetition(TrackedObject tracked, ObjectNode json, boolean late) {}

  private final List<Repetition> repetitions = new ArrayList<>(0);
  private final SharedInputs shared = new SharedInputs();

  /** By placeholder, what its association turned out to hold. */
  private final IdentityHashMap<JsonNode, JsonNode> loaded = new IdentityHashMap<>(0);

  private int written;
  private boolean loading;

  RecordedObjects(ObjectTracker tracker) {
    this.tracker = tracker;
  }

  WrittenObjects inputs() {
    return inputs;
  }

  /**
   * Writes what a collaborator has given.
   *
   * @throws BindException if it has no JSON form, or the decision has read too much
   */
  JsonNode result(@Nullable Object value, @Nullable JavaType declared) {
    try {
      return tracker.binder().writeFields(value, declared, results);
    } finally {
      tracker.settle();
    }
  }

  /**
   * Writes what a call has returned. Another collaborator, as {@code client.withTenant(id)} gives,
   * is no data: its fields hold addresses and credentials.
   */
  JsonNode returned(@Nullable Object value, JavaType declared, Collaborator from) {
    return from.type().isInstance(value) && !Types.isPlatform(from.type())
        ? OpaqueValues.placeholder(from.type())
        : result(value, declared);
  }

  /** Returns, by number, the fields of these objects that have changed since the call began. */
  ObjectNode setByTheCall(List<TrackedObject> objects) {
    ObjectNode byNumber = Json.object();
    for (TrackedObject tracked : objects) {
      ObjectNode fields = null;
      for (int i = 0; i < tracked.fields().size(); i++) {
        StateField field = tracked.fields().get(i);
        if (tracked.hasChangedInTheCall(i)) {
          tracked.rebase(i, tracker.lazy());
          if (tracker.binder().inPlaceOfAField(field, tracked.bean()) == null) {
            fields = fields != null ? fields : new BeanNode(tracked.bean().getClass());
            byNumber.set(String.valueOf(number(tracked)), fields);
            JavaType type = field.typeIn(Types.of(tracked.bean().getClass()));
            fields.set(field.name(), result(field.valueIn(tracked.bean()), type));
          }
        }
      }
    }
    return byNumber;
  }

  int number(TrackedObject tracked) {
    if (tracked.number == 0) {
      numbered.add(tracked);
      tracked.number = numbered.size();
    }
    return tracked.number;
  }

  /** Puts the numbers into the nodes, after which nothing more may be written. */
  void finish() {
    for (Repetition each : repetitions) {
      if (!(each.tracked.json() instanceof BeanNode)) { // it was first written as an input
        number(each.tracked);
        shared.addABean();
        if (each.late) {
          rewind(each.json, each.tracked.json());
        }
      }
      if (each.tracked.number > 0) {
        each.json.put(ReservedKeys.ID, each.tracked.number);
      }
    }
    numbered.forEach(tracked -> ((ObjectNode) tracked.json()).put(ReservedKeys.ID, tracked.number));
    shared.numberTheRecords(new AtomicInteger(numbered.size())::incrementAndGet);
  }

  /** A re-run may meet any copy first. Only a back reference has to stay where it was written. */
  private static void rewind(ObjectNode copy, JsonNode first) {
    for (Map.Entry<String, JsonNode> member : Json.members(copy)) {
      JsonNode then = first.get(member.getKey());
      if (then != null
          && then.findValue(ReservedKeys.REF) == null
          && then.findValue(ReservedKeys.LAZY) == null
          && member.getValue().findValue(ReservedKeys.REF) == null) {
        member.setValue(then);
      }
    }
  }

  /** Returns the {@link SharedInputs#NOTE} of the finished state, if it needs one. */
  @Nullable ArrayNode sharedIn(JsonNode state) {
    return shared.note(state);
  }

  /** Returns a tree in which each association that was loaded has taken its placeholder's place. */
  JsonNode withWhatWasLoaded(JsonNode tree) {
    JsonNode json = loaded.getOrDefault(tree, tree);
    if (loaded.isEmpty()) {
      return json;
    } else if (json instanceof ArrayNode list) {
      for (int i = 0; i < list.size(); i++) {
        list.set(i, withWhatWasLoaded(list.get(i)));
      }
    } else if (json.isObject()) {
      Json.members(json).forEach(member -> member.setValue(withWhatWasLoaded(member.getValue())));
    }
    return json;
  }

  private final class Given implements WrittenObjects {
    private final Role role;

    Given(Role role) {
      this.role = role;
    }

    @Override
    public Role role() {
      return role;
    }

    @Override
    public @Nullable JsonNode inPlaceOf(Object bean, @Nullable JavaType declared, boolean nested) {
      TrackedObject known = role == Role.INPUT ? null : tracker.find(bean);
      if (known == null) {
        return null;
      }
      tracker.handedBack(known);
      ObjectNode same = Json.object().put(ReservedKeys.SAME, number(known));
      return declared != null && declared.hasRawClass(bean.getClass())
          ? same
          : same.set(ReservedKeys.VARIANT, VariantNames.of(bean.getClass()));
    }

    @Override
    public void started(Object bean, ObjectNode json) {
      if (role == Role.RESULT && ++written > MAX_OBJECTS) {
        throw new BindException(
            "the decision has read more than %,d objects".formatted(MAX_OBJECTS));
      }
      TrackedObject known = tracker.find(bean);
      if (known != null) {
        known.origin = Origin.INPUT;
        repetitions.add(new Repetition(known, json, loading));
      } else if (role == Role.RESULT) {
        tracker.add(bean, json, Origin.COLLABORATOR);
      } else if (tracker.add(bean, json, Origin.INPUT) == null) {
        shared.add(bean, json, true);
      }
    }

    @Override
    public void written(Object value, JsonNode json) {
      // A container of the project's own may be a bean, and a lazy one comes again when it is
      // loaded.
      if (!LazyAssociations.isPlaceholder(json) && tracker.find(value) == null) {
        shared.add(value, json, false);
      }
    }

    @Override
    public void usedAsAKey(Object bean, ObjectNode json) {
      TrackedObject tracked = role == Role.INPUT ? tracker.find(bean) : null;
      if (tracked != null && !json.has(ReservedKeys.REF)) {
        json.put(ReservedKeys.ID, number(tracked));
      }
    }

    @Override
    public JsonNode unloaded(
        Object association, @Nullable JavaType declared, Function<Object, JsonNode> writer) {
      JsonNode placeholder = LazyAssociations.placeholder(association);
      tracker
          .lazy()
          .follow(
              association,
              content -> {
                loading = true;
                loaded.put(placeholder, writer.apply(content));
                tracker.settle();
              });
      return placeholder;
    }
  }
}
