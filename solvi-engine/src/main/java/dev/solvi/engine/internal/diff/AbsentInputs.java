package dev.solvi.engine.internal.diff;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonBackReference;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import dev.solvi.Response;
import dev.solvi.engine.internal.bytecode.DerivedInputFields;
import dev.solvi.engine.internal.bytecode.InputKeyRead;
import dev.solvi.engine.internal.bytecode.InputReads;
import dev.solvi.engine.internal.bytecode.ProjectHierarchy;
import dev.solvi.engine.internal.diff.ExpectedInputMembers.Slot;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.run.GuardedSubject;
import dev.solvi.engine.internal.subject.InputType;
import dev.solvi.engine.internal.subject.JavaCode;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.internal.bind.BeanLayout;
import dev.solvi.internal.bind.OpaqueValues;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.bind.VariantNames;
import dev.solvi.internal.diff.RecorderNotes;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.ReservedKeys;
import dev.solvi.internal.json.ValuePath;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Finds the inputs that a subject's code may read, and that a state lacks. Thread-safe. */
final class AbsentInputs {
  /** What kind of thing is lacking. */
  enum Kind {
    PARAMETER,
    FIELD,
    CLASS,
    /** A key that the code looks up in a map, at whatever depth the state may have it. */
    KEY,
    /** The same, where it is known which map that is. */
    ENTRY
  }

  /**
   * One such input.
   *
   * @param similarKey an unread key beside it that may be its old name
   */
  record Absent(Kind kind, ValuePath path, JavaType type, @Nullable String similarKey) {}

  private final SubjectSchema schema;
  private final List<Method> code;
  private final ProjectHierarchy project;
  private final Map<JavaType, ExpectedInputMembers> slotsByType = new ConcurrentHashMap<>();
  private final Map<Map<String, InputType>, ExpectedInputMembers> parameters =
      new ConcurrentHashMap<>();
  private final Map<List<?>, Boolean> read = new ConcurrentHashMap<>();
  private final Set<Class<?>> inputClasses = new HashSet<>();
  private final Set<Class<?>> elementClasses = new HashSet<>();

  /**
   * All inputs if they are single values, which spares nearly every decision the search; else none.
   */
  private final String[] flat;

  private @Nullable InputReads reads;

  AbsentInputs(GuardedSubject subject, ProjectHierarchy project) {
    this.schema = subject.schema();
    this.code = subject.capability(JavaCode.class).map(JavaCode::entryMethods).orElse(List.of());
    this.project = project;
    code.forEach(
        method ->
            Arrays.stream(method.getGenericParameterTypes())
                .map(Types::of)
                .forEach(this::addClasses));
    Map<String, JavaType> inputs = schema.inputs();
    boolean simple =
        inputs.values().stream().allMatch(Types::isImmutable)
            && inputClasses.stream().allMatch(Class::isRecord);
    this.flat = simple ? inputs.keySet().toArray(String[]::new) : new String[0];
  }

  private void addClasses(JavaType type) {
    if (type.isContainerType()) {
      elementClasses.add(type.getContentType().getRawClass());
    }
    type.getBindings().getTypeParameters().forEach(this::addClasses);
    if (type.isArrayType()) {
      addClasses(type.getContentType());
    } else if (isOwn(type.getRawClass())
        && !type.isEnumType()
        && inputClasses.add(type.getRawClass())
        && !Types.isImmutable(type)) {
      BeanLayout.of(type.getRawClass()).fields().forEach(field -> addClasses(field.typeIn(type)));
    }
  }

  private boolean isOwn(Class<?> type) {
    return !Types.isPlatform(type)
        && (Types.sameProject(type, code.get(0).getDeclaringClass()) || project.has(type));
  }

  List<Absent> in(Query query) {
    JsonNode state = query.state();
    if (code.isEmpty()) {
      return declaredButAbsent(state);
    } else if (isFlatAndComplete(state)) {
      return List.of();
    }
    var search = new Search(query.isLive());
    InputType type = schema.typeOf(state);
    if (type.named().isEmpty()) {
      search.value(state, type.type(), ValuePath.ROOT);
    } else {
      search.members(
          state, parameters.computeIfAbsent(type.named(), this::slotsOf), ValuePath.ROOT);
    }
    search.leftOutOfMaps(query);
    return search.found(state);
  }

  private List<Absent> declaredButAbsent(JsonNode state) {
    var absent = new LinkedHashMap<ValuePath, Absent>(0);
    schema.reads().forEach(path -> follow(path, 0, state, absent));
    return absent.isEmpty() ? List.of() : List.copyOf(absent.values());
  }

  /** A path leads through each element of a list. What lies inside a null is not absent. */
  private static void follow(
      ValuePath path, int depth, JsonNode holder, Map<ValuePath, Absent> absent) {
    if (depth < path.segments().size() && holder.isArray()) {
      holder.forEach(element -> follow(path, depth, element, absent));
    } else if (depth < path.segments().size() && holder.isObject()) {
      String name = path.segments().get(depth).name();
      String key = holder.has(name) ? name : Names.match(name, Json.keys(holder));
      if (key != null) {
        follow(path, depth + 1, holder.get(key), absent);
        return;
      }
      ValuePath place = path.first(depth + 1);
      Kind kind = depth == 0 ? Kind.PARAMETER : Kind.FIELD;
      String similar = Names.nearest(name, Json.keys(holder));
      absent.put(place, new Absent(kind, place, Types.of(Object.class), similar));
    }
  }

  private boolean isFlatAndComplete(JsonNode state) {
    for (String input : flat) {
      if (!state.path(input).isValueNode()) {
        return false;
      }
    }
    return flat.length > 0;
  }

  private ExpectedInputMembers slotsOf(Map<String, InputType> named) {
    return ExpectedInputMembers.of(
        named.entrySet().stream()
            .filter(each -> !schema.externalFacts().containsKey(each.getKey()))
            .map(each -> new Slot(each.getKey(), List.of(), each.getValue().type(), null))
            .toList());
  }

  private synchronized InputReads reads() {
    if (reads == null) {
      reads =
          new InputReads(
              code, inputClasses, elementClasses, schema.collaborators().standInTypes(), project);
    }
    return reads;
  }

  /** A walk through one state. */
  private final class Search {
    private final Map<ValuePath, Absent> found = new LinkedHashMap<>();
    private final List<Class<?>> holders = new ArrayList<>();
    private final Map<ValuePath, List<JsonNode>> maps = new LinkedHashMap<>();

    /** Whether the state has each object field by field. */
    private final boolean live;

    Search(boolean live) {
      this.live = live;
    }

    void value(JsonNode value, JavaType declared, ValuePath place) {
      JavaType type = Types.withoutOptional(declared);
      if (value.isArray()) {
        value.forEach(element -> value(element, Types.contentOf(type), place));
      } else if (value.isObject()
          && !value.has(ReservedKeys.LAZY)
          && (type.isMapLikeType() || type.isTypeOrSubTypeOf(JsonNode.class))) {
        maps.computeIfAbsent(place, unused -> new ArrayList<>(1)).add(value);
        value.forEach(
            entry -> value(entry, Types.contentOf(type), place.then(ValuePath.Segment.ANY)));
      } else if (value.isObject()
          && !value.has(ReservedKeys.REF)
          && !value.has(ReservedKeys.LAZY) // it stops the decision that touches it
          && !value.has(ReservedKeys.VALUE)) {
        bean(value, type, place);
      }
    }

    private void bean(JsonNode value, JavaType declared, ValuePath place) {
      Class<?> raw = declared.getRawClass();
      JavaType type = VariantNames.typeOf(value, declared);
      if (!isOwn(type.getRawClass()) || (!live && hasItsOwnDeserializer(type.getRawClass()))) {
        return;
      }
      if (!value.has(ReservedKeys.VARIANT) && tellsApart(raw)) {
        add(Kind.CLASS, place, ReservedKeys.VARIANT, declared, null);
      }
      holders.add(type.getRawClass());
      members(value, slotsByType.computeIfAbsent(type, ExpectedInputMembers::ofABean), place);
      holders.remove(holders.size() - 1);
    }

    void members(JsonNode object, ExpectedInputMembers slots, ValuePath place) {
      JsonNode respelt = slots.names().respell(object, (name, keys) -> {});
      for (Slot slot : slots.all()) {
        JsonNode value = respelt.path(slot.name());
        for (int i = 0; value.isMissingNode() && i < slot.aliases().size(); i++) {
          value = respelt.path(slot.aliases().get(i));
        }
        JsonUnwrapped unwrapped =
            slot.field() == null ? null : slot.field().getAnnotation(JsonUnwrapped.class);
        if (unwrapped != null && value.isMissingNode()) {
          if (unwrapped.prefix().isEmpty() && unwrapped.suffix().isEmpty()) {
            value(object, slot.type(), place);
          }
        } else if (value.isMissingNode() || OpaqueValues.isPlaceholder(value)) {
          if (slot.field() == null ? isNeeded(slot) : mayRead(slot.field())) {
            add(
                slot.field() == null ? Kind.PARAMETER : Kind.FIELD,
                place,
                slot.name(),
                slot.type(),
                similarKey(slot.name(), object, slots));
          }
        } else if (value.isContainerNode()) {
          value(value, slot.type(), below(place, slot.name()));
        }
      }
    }

    /** A catalog's part does not run without its parameters, nor a method without a primitive. */
    private boolean isNeeded(Slot parameter) {
      return schema.abstains()
          || parameter.type().isPrimitive()
          || !reads().neverUses(parameter.name());
    }

    private boolean mayRead(Field field) {
      if (!live && field.isAnnotationPresent(JsonBackReference.class)) {
        return false; // Jackson sets it
      }
      return read.computeIfAbsent(
          List.of(field, live, List.copyOf(holders)),
          unused ->
              reads().mayRead(field, holders)
                  && !DerivedInputFields.isDerived(
                      field, !live || field.getDeclaringClass().isRecord(), project));
    }

    private void add(
        Kind kind, ValuePath place, String name, JavaType type, @Nullable String similarKey) {
      found.putIfAbsent(below(place, name), new Absent(kind, below(place, name), type, similarKey));
    }

    /** Code that goes through a map reads the keys that a recorder has left out of it too. */
    void leftOutOfMaps(Query query) {
      Response recorded = query.recorded();
      if (!maps.isEmpty()
          && recorded != null
          && recorded.notes().get(RecorderNotes.LEFT_OUT) instanceof List<?> paths) {
        for (Object written : paths) {
          ValuePath path = ValuePath.parse(String.valueOf(written));
          ValuePath map = path.first(path.segments().size() - 1);
          if (maps.keySet().stream().anyMatch(place -> map.covers(place) && place.covers(map))
              && path.select(query.state()).isEmpty()
              && reads().mayReadAnyKey()) {
            found.putIfAbsent(path, new Absent(Kind.ENTRY, path, Types.of(Object.class), null));
          }
        }
      }
    }

    List<Absent> found(JsonNode state) {
      for (InputKeyRead key : maps.isEmpty() ? Set.<InputKeyRead>of() : reads().keys()) {
        List<ValuePath> named =
            maps.keySet().stream()
                .filter(
                    place ->
                        !place.isRoot()
                            && key.isLookedUpIn(
                                place.segments().get(place.segments().size() - 1).name()))
                .toList();
        ValuePath place = named.isEmpty() ? maps.keySet().iterator().next() : named.get(0);
        List<JsonNode> holders = named.isEmpty() ? List.of(state) : requireNonNull(maps.get(place));
        if (holders.stream().allMatch(holder -> holder.findValue(key.text()) == null)) {
          add(
              named.isEmpty() ? Kind.KEY : Kind.ENTRY,
              place,
              key.text(),
              Types.of(Object.class),
              null);
        }
      }
      return List.copyOf(found.values());
    }
  }

  /** A class that Jackson is told how to name needs no name of ours. */
  private boolean tellsApart(Class<?> type) {
    return !Modifier.isFinal(type.getModifiers())
        && !Modifier.isAbstract(type.getModifiers())
        && read.computeIfAbsent(
            List.of(type),
            unused ->
                !VariantNames.isNamedByJackson(type)
                    && project.hasSubclasses(type)
                    && reads().tellsSubclassesApart(type));
  }

  private static boolean hasItsOwnDeserializer(Class<?> type) {
    JsonDeserialize how = type.getAnnotation(JsonDeserialize.class);
    return how != null && how.using() != JsonDeserializer.None.class;
  }

  private static ValuePath below(ValuePath place, String name) {
    return place.then(new ValuePath.Segment(name, ValuePath.Kind.NAME));
  }

  /** Offers only a key that is nearly the name itself, and so is nobody's data. */
  private static @Nullable String similarKey(
      String name, JsonNode object, ExpectedInputMembers slots) {
    List<String> unread =
        Json.keys(object).stream().filter(key -> slots.names().match(key) == null).toList();
    return unread.stream()
        .filter(key -> key.length() > 2 && Names.key(name).contains(Names.key(key)))
        .findFirst()
        .orElseGet(() -> Names.nearest(name, unread));
  }
}
