package dev.solvi.internal.bind;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonBackReference;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.internal.bind.BeanLayout.Exposure;
import dev.solvi.internal.bind.BeanLayout.StateField;
import dev.solvi.internal.bind.WrittenObjects.Role;
import dev.solvi.internal.bytecode.Proxies;
import dev.solvi.internal.json.BeanNode;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.MapNode;
import dev.solvi.internal.json.PlainJson;
import dev.solvi.internal.json.ReservedKeys;
import dev.solvi.internal.json.SetNode;
import java.lang.reflect.Modifier;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Writes a live input by its fields. A getter could fill a cache, count, throw, or load an
 * association, and so change the decision that is about to be made. It could also show another
 * value than the code will read. Elements keep their order, since the code may depend on it.
 */
@SuppressWarnings("ReferenceEquality") // a graph is about which objects are the same
final class FieldWriter {
  private final JsonMapping mapping;
  private final WrittenObjects followed;
  private final Role role;

  /** The records and beans that are being written, outermost first. */
  private final List<Object> enclosing = new ArrayList<>(4);

  private int objects;

  FieldWriter(JsonMapping mapping, WrittenObjects followed) {
    this.mapping = mapping;
    this.followed = followed;
    this.role = followed.role();
  }

  /**
   * Whether the objects of a class are written by their fields, and not as the mapping spells them.
   */
  static boolean writesFieldsOf(Class<?> type, JsonMapping mapping) {
    if (Types.isPlatform(type) || type.isArray() || Enum.class.isAssignableFrom(type)) {
      return false;
    }
    return (mapping.isStandard() && !PlainRecords.components(type).isEmpty())
        || OwnContainers.keepsItsElementsInFields(type)
        || (!LibraryTypes.includes(type)
            && KotlinValueClass.of(type) == null
            && (BeanLayout.of(type).jsonValue == null
                || !BeanLayout.of(type).besideTheJsonValue().isEmpty())
            && !type.getPackageName().endsWith(".databind.node")
            && (BeanLayout.of(type).jsonValue != null || mapping.writesAsABean(type)));
  }

  /**
   * The JDK's values and constants have one exact spelling, whatever the user's mapper makes of
   * them.
   */
  static JsonMapping spellerOf(Class<?> type, JsonMapping mapping) {
    return Types.isPlatform(type) || type.isArray() || Enum.class.isAssignableFrom(type)
        ? StandardMapping.INSTANCE
        : mapping;
  }

  /** Writes arguments by name, each as the type that is declared for it, if one is. */
  JsonNode writeByName(Map<?, ?> arguments, Function<String, @Nullable JavaType> declared) {
    var json = new MapNode();
    arguments.forEach(
        (name, value) ->
            json.set(String.valueOf(name), write(value, declared.apply(String.valueOf(name)), 1)));
    return json;
  }

  JsonNode write(@Nullable Object wrapped, @Nullable JavaType declared, int depth) {
    String scalar = role == Role.RESULT ? UntypedScalars.nameAs(wrapped, declared) : null;
    if (scalar != null) {
      return Json.object()
          .put(ReservedKeys.VARIANT, scalar)
          .set(ReservedKeys.VALUE, write(wrapped, null, depth));
    }
    JsonNode plain = PlainJson.unwrap(wrapped);
    if (plain != null) {
      return plain;
    }
    Object value = requireNonNull(wrapped);
    if (value instanceof LocalDate) { // common enough to spare it the questions below
      return TypeMarks.text(value.toString(), value);
    }
    JsonNode json = object(value, declared, depth);
    if (role == Role.INPUT
        && ChangeableValues.isOne(value)
        && !json.isBoolean()
        && !json.isNull()) {
      json = ChangeableValues.withItsOwnIdentity(json);
      followed.written(value, json);
    }
    return json;
  }

  private JsonNode object(Object given, @Nullable JavaType declared, int depth) {
    Object value = given;
    Object content =
        value instanceof AtomicReference<?> cell ? cell.get() : Optionals.unwrap(value);
    if (content != value) {
      return write(content, contentOf(declared), depth);
    }
    if (depth >= JsonReader.MAX_DEPTH) {
      throw new BindException(JsonReader.tooDeep(0).getMessage());
    }
    value = LazyAssociations.behind(value);
    Class<?> type = value.getClass();
    if (LazyAssociations.isUnloaded(value)) {
      return followed.unloaded(value, declared, later(declared, depth));
    } else if (role != Role.INPUT && Projections.isOne(value)) {
      return Projections.write(value, (part, as) -> write(part, as, depth + 1));
    } else if (OpaqueValues.isOpaque(type)
        || type.isHidden()
        || Proxies.isProxyClass(type)
        || (role == Role.ARGUMENT && OpaqueValues.isCode(type, declared))) {
      return OpaqueValues.placeholder(type);
    } else if (role == Role.RESULT && OpaqueValues.needsItsComparator(value, declared)) {
      return OpaqueValues.placeholder(type);
    }
    JsonNode elements =
        OwnContainers.keepsItsElementsInFields(type)
            ? null
            : elementsOf(value, declared, depth + 1);
    if (elements != null) {
      return OwnContainers.fieldsOf(type).isEmpty()
          ? elements
          : bean(value, declared, elements, depth + 1);
    }
    return writesFieldsOf(type, mapping)
        ? bean(value, declared, null, depth + 1)
        : new GraphWriter(spellerOf(type, mapping), Binder.Use.LIVE_RESULT, null)
            .write(value, declared);
  }

  /** Returns what writes a value as if it had stood here. */
  private Function<Object, JsonNode> later(@Nullable JavaType declared, int depth) {
    List<Object> around = List.copyOf(enclosing);
    return loaded -> {
      var writer = new FieldWriter(mapping, followed);
      writer.enclosing.addAll(around);
      return writer.write(loaded, declared, depth);
    };
  }

  private @Nullable JsonNode elementsOf(Object value, @Nullable JavaType declared, int depth) {
    if (value instanceof Map<?, ?> map) {
      return entries(map, contentOf(declared), depth);
    }
    Collection<?> elements =
        value instanceof Object[] array
            ? Arrays.asList(array)
            : value instanceof Collection<?> all ? all : null;
    if (elements == null) {
      return null;
    }
    var json = new ArrayList<JsonNode>(elements.size());
    elements.forEach(element -> json.add(write(element, contentOf(declared), depth)));
    return role.isCompared() && value instanceof Set
        ? SetNode.inOrder(json)
        : Json.array().addAll(json);
  }

  private JsonNode entries(Map<?, ?> map, @Nullable JavaType content, int depth) {
    var json = new MapNode();
    ObjectNode types = Json.object();
    map.forEach(
        (key, value) -> {
          String name = keyOf(key, depth);
          String type =
              content != null && content.isJavaLangObject() && !role.isCompared()
                  ? UntypedScalars.nameOf(value)
                  : null;
          if (json.replace(name, write(value, type == null ? content : null, depth)) != null) {
            throw new BindException("two keys of a map are spelt alike");
          }
          if (type != null) {
            types.put(name, type);
          }
        });
    return types.isEmpty() ? json : json.set(ReservedKeys.TYPES, types);
  }

  /** An object stands as the text of its JSON, from which it can be made again. */
  String keyOf(@Nullable Object key, int depth) {
    JsonNode json = key instanceof String text ? TextNode.valueOf(text) : write(key, null, depth);
    if (key != null && json instanceof ObjectNode bean && Types.equalsOnlyItself(key.getClass())) {
      followed.usedAsAKey(key, bean);
    }
    return json.isValueNode() ? json.asText() : JsonWriter.compact(json);
  }

  private JsonNode bean(
      Object bean, @Nullable JavaType declared, @Nullable JsonNode elements, int depth) {
    JsonNode known = followed.inPlaceOf(bean, declared, role.isCompared() && isInAnEntity());
    JsonNode reference = known != null ? known : referenceTo(bean);
    if (reference != null) {
      return reference;
    }
    if (++objects > GraphWriter.MAX_OBJECTS) {
      throw GraphWriter.tooMany();
    }
    Class<?> type = VariantNames.withoutProxy(bean.getClass());
    ObjectNode json = role == Role.INPUT ? Json.object() : new BeanNode(type);
    followed.started(bean, json);
    if (VariantNames.isNeeded(type, declared)) {
      json.set(ReservedKeys.VARIANT, VariantNames.of(type));
    }
    if (elements != null) {
      json.set(ReservedKeys.VALUE, elements);
    }
    enclosing.add(bean);
    List<PlainRecords.Component> components =
        mapping.isStandard() ? PlainRecords.components(type) : List.of();
    components.forEach(
        each -> json.set(each.name(), write(each.valueIn(bean), each.type(), depth)));
    if (components.isEmpty()) {
      JavaType self = Types.specialized(declared, type);
      for (StateField field : BeanLayout.of(type).fields()) {
        JsonNode value = field(field, bean, self, depth);
        if (value != null) {
          json.set(mapping.keyOf(type, field.name()), value);
        }
      }
    }
    enclosing.remove(enclosing.size() - 1);
    return json;
  }

  private boolean isInAnEntity() {
    return enclosing.stream().anyMatch(each -> Entities.idOf(each.getClass()) != null);
  }

  /**
   * Of a field that is to stay out of JSON, only a reference back is written, which shows nothing.
   */
  private @Nullable JsonNode field(StateField field, Object bean, JavaType owner, int depth) {
    Object value = field.valueIn(bean);
    if (role == Role.CHANGE && Entities.isGenerated(field, owner.getRawClass())) {
      return null;
    } else if (!isRecorded(field, owner.getRawClass(), role)) {
      return value == null || Types.isPlatform(value.getClass())
          ? null
          : referenceTo(LazyAssociations.behind(value));
    }
    return value != null && isWithheld(field, owner.getRawClass(), value, role, mapping)
        ? OpaqueValues.placeholder(value.getClass())
        : write(value, field.typeIn(owner), depth);
  }

  /** What an entity keeps from the clients of a service is still part of what was read or saved. */
  static boolean isRecorded(StateField field, Class<?> owner, Role role) {
    return field.exposure() != Exposure.IGNORED
        || field.field().isAnnotationPresent(JsonBackReference.class)
        || (role == Role.INPUT
            ? field.association()
            : Entities.isPersistent(owner) && !Modifier.isTransient(field.field().getModifiers()));
  }

  /** The user has chosen what a decision is passed, but not all that comes with what it reads. */
  static boolean isWithheld(
      StateField field, Class<?> owner, Object value, Role role, JsonMapping mapping) {
    BeanLayout.Property property = BeanLayout.of(owner).property(field.name());
    return (value instanceof String && property != null && property.hasItsOwnSerializer())
        || (role != Role.INPUT && OpaqueValues.isAPassword(field.field(), value))
        || (field.exposure() != Exposure.SHOWN
            && !field.association()
            && OpaqueValues.isWithheld(field.field(), value, mapping));
  }

  private @Nullable JsonNode referenceTo(Object bean) {
    for (int up = 1; up <= enclosing.size(); up++) {
      if (enclosing.get(enclosing.size() - up) == bean) {
        return Json.object().put(ReservedKeys.REF, up);
      }
    }
    return null;
  }

  private static @Nullable JavaType contentOf(@Nullable JavaType container) {
    return container == null ? null : Types.contentOf(container);
  }
}
