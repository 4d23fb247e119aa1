package dev.solvi.internal.bind;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.internal.bind.BeanLayout.StateField;
import dev.solvi.internal.bytecode.DeclaredParameters;
import dev.solvi.internal.bytecode.KotlinNames;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.LooselySpeltNode;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.ReservedKeys;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Restores what {@link GraphWriter} adds to a mapper's JSON: subclasses, fields that the mapping
 * does not fill, and back references. It takes a value apart only as far as needed to reach those,
 * and leaves every other part to the mapping. Thread-safe.
 */
sealed class GraphReader permits FieldReader {
  final JsonMapping mapping;
  final MappingReaders readers;

  GraphReader(MappingReaders readers) {
    this.mapping = readers.mapping;
    this.readers = readers;
  }

  /** Whether the mapping alone would lose a part of this JSON. */
  boolean isNeededFor(JsonNode json, JavaType declared) {
    if (!json.isContainerNode() || declared.isTypeOrSubTypeOf(JsonNode.class)) {
      return false;
    }
    JavaType type = Types.withoutOptional(declared);
    if (ReservedKeys.isOnly(ReservedKeys.REF, json)
        || OpaqueValues.isPlaceholder(json)
        || LazyAssociations.isPlaceholder(json)) {
      return true;
    }
    KotlinValueClass box = KotlinValueClass.of(type.getRawClass());
    if (box != null) {
      return isNeededFor(json, box.underlying());
    } else if (LibraryTypes.hidesItsClass(type.getRawClass()) && !type.isContainerType()) {
      return json.findValue(ReservedKeys.VARIANT) != null;
    }
    if (json.has(ReservedKeys.TYPES) || isTakenApart(json, type)) {
      return true;
    }
    if (json.isArray() || holdsEntries(json, type)) {
      JavaType content = Types.contentOf(type);
      for (JsonNode element : json) {
        if (isNeededFor(element, content)) {
          return true;
        }
      }
      return false;
    }
    if (json.has(ReservedKeys.VARIANT) || json.has(ReservedKeys.VALUE)) {
      return true;
    }
    if (json.isEmpty() && (type.isEnumType() || Types.isPlatform(type.getRawClass()))) {
      return false; // a layout would start Jackson's mapper, only to find no field
    }
    BeanLayout layout = BeanLayout.of(type.getRawClass());
    for (Map.Entry<String, JsonNode> member : Json.members(json)) {
      StateField field = layout.field(member.getKey());
      if (field != null
          && (isOursToFill(field, type, member.getValue())
              || !keyFor(member.getKey(), json, field, type).equals(member.getKey()))) {
        return true;
      }
    }
    return BeanInstantiator.isBuiltFromOtherValues(type.getRawClass())
        && hasEveryField(json, layout);
  }

  /** Whether a list or an object is read part by part, even if the mapping would lose nothing. */
  boolean isTakenApart(JsonNode json, JavaType type) {
    return false;
  }

  /** Returns a key as the mapping has to be given it. */
  private String keyFor(String written, JsonNode object, StateField field, JavaType owner) {
    return object instanceof LooselySpeltNode
            && written.equals(field.name())
            && !mapping.isStandard()
            && mapping.writesAsABean(owner.getRawClass())
        ? mapping.keyOf(owner.getRawClass(), written)
        : written;
  }

  /**
   * Where the code takes any object, JSON is a map unless it names one of the project's classes.
   */
  boolean holdsEntries(JsonNode json, JavaType type) {
    return type.isJavaLangObject()
        ? !json.has(ReservedKeys.VARIANT) || classIn(json, Object.class) == null
        : type.isMapLikeType()
            && (Types.isPlatform(type.getRawClass()) || !json.has(ReservedKeys.VALUE));
  }

  private static @Nullable Class<?> classIn(JsonNode json, Class<?> declared) {
    JsonNode name = json.get(ReservedKeys.VARIANT);
    // What a catalog declares as Object stays plain data, and a sealed class's name has no package.
    boolean plain = declared == Object.class && !name.asText().contains(".");
    return plain ? null : VariantNames.find(name, declared);
  }

  boolean isOursToFill(StateField field, JavaType owner, JsonNode value) {
    return (field.exposure() != BeanLayout.Exposure.IGNORED
            || ReservedKeys.isOnly(ReservedKeys.REF, value))
        && (BeanInstantiator.isLeftUnset(field, owner.getRawClass(), mapping)
            || (value.isContainerNode() && isNeededFor(value, field.typeIn(owner))));
  }

  @Nullable Object read(JsonNode json, JavaType type) {
    return read(json, type, new ArrayList<>());
  }

  /**
   * The list has the enclosing objects, outermost first, with null for one that is yet to be made.
   */
  @Nullable Object read(JsonNode json, JavaType type, List<@Nullable Object> enclosing) {
    if (!isNeededFor(json, type)) {
      return plainly(json, type);
    } else if (Types.isOptional(type)) {
      return Optionals.wrap(read(json, Types.withoutOptional(type), enclosing), type.getRawClass());
    } else if (OpaqueValues.isPlaceholder(json)) {
      throw new BindException("it was " + OpaqueValues.explain(json));
    } else if (LazyAssociations.isPlaceholder(json)) {
      throw new BindException("it was not loaded when it was recorded");
    } else if (ReservedKeys.isOnly(ReservedKeys.REF, json)) {
      return referent(json.get(ReservedKeys.REF).asInt(), type, enclosing);
    } else if (KotlinValueClass.of(type.getRawClass()) != null) {
      return bean(json, type, enclosing);
    } else if (GuavaContainers.isImmutable(type.getRawClass()) && type.isContainerType()) {
      plainly(json.isArray() ? Json.array() : Json.object(), type); // refused without the module
      return GuavaContainers.copyOf(
          requireNonNull(read(json, GuavaContainers.plainType(type), enclosing)),
          type.getRawClass());
    } else if (LibraryTypes.hidesItsClass(type.getRawClass()) && !type.isContainerType()) {
      throw new BindException("solvi cannot restore the subclasses in " + Types.withArticle(type));
    } else if (json.isArray()) {
      return elements(json, type, enclosing);
    }
    return holdsEntries(json, type)
        ? entries(json, type, enclosing)
        : bean(json, concrete(json, type), enclosing);
  }

  @Nullable Object plainly(JsonNode json, JavaType type) {
    return readers.of(mapping, type).read(json);
  }

  private static Object referent(int up, JavaType type, List<@Nullable Object> enclosing) {
    Object referent = up < 1 || up > enclosing.size() ? null : enclosing.get(enclosing.size() - up);
    if (referent == null || !type.getRawClass().isInstance(referent)) {
      throw new BindException(
          "\"%s\": %d leads to no enclosing %s that is a bean"
              .formatted(ReservedKeys.REF, up, Types.name(type)));
    }
    return referent;
  }

  private Object elements(JsonNode json, JavaType type, List<@Nullable Object> enclosing) {
    var elements = new ArrayList<@Nullable Object>();
    for (JsonNode element : json) {
      String place = "[" + elements.size() + "]";
      elements.add(under(place, element, Types.contentOf(type), enclosing));
    }
    if (type.isArrayType()) {
      return elements.toArray(
          (Object[]) Array.newInstance(type.getContentType().getRawClass(), elements.size()));
    }
    if (type.getRawClass().isInstance(elements)) {
      return elements;
    }
    @SuppressWarnings("unchecked") // the elements were read as its content type
    var collection =
        type.hasRawClass(Set.class)
            ? new LinkedHashSet<@Nullable Object>()
            : (Collection<@Nullable Object>) requireNonNull(plainly(Json.array(), type));
    collection.addAll(elements);
    return collection;
  }

  @SuppressWarnings("unchecked") // keys and values are read as its own types
  private Object entries(JsonNode json, JavaType type, List<@Nullable Object> enclosing) {
    Map<Object, @Nullable Object> map =
        type.isTypeOrSuperTypeOf(LinkedHashMap.class)
            ? new LinkedHashMap<>()
            : (Map<Object, @Nullable Object>) requireNonNull(plainly(Json.object(), type));

    for (Map.Entry<String, JsonNode> member : Json.members(json)) {
      String name = member.getKey();
      if (!name.equals(ReservedKeys.TYPES)) {

        JavaType content =
            UntypedScalars.typeOf(json.path(ReservedKeys.TYPES).path(name), Types.contentOf(type));
        map.put(
            key(name, type.isMapLikeType() ? type.getKeyType() : Types.of(String.class)),
            under(name, member.getValue(), content, enclosing));
      }
    }
    return map;
  }

  RestoredObjects objectsOfKeys() {
    return RestoredObjects.UNFOLLOWED;
  }

  private @Nullable Object key(String written, JavaType type) {
    if (type.isTypeOrSuperTypeOf(String.class)) {
      return written;
    } else if (written.startsWith("{")) {
      return new FieldReader(readers, objectsOfKeys()).read(JsonReader.parse(written), type);
    }
    var alone =
        (Map<?, ?>) requireNonNull(plainly(Json.object().put(written, 0), Types.mapFrom(type)));
    return alone.keySet().iterator().next();
  }

  /** A final class has no other, so a name beside its properties is an unread key like any. */
  private static JavaType concrete(JsonNode json, JavaType declared) {
    Class<?> raw = declared.getRawClass();
    if (!json.has(ReservedKeys.VARIANT) || Modifier.isFinal(raw.getModifiers())) {
      return declared;
    }
    Class<?> named = classIn(json, raw);
    if (named == null) {
      throw raw.isSealed()
          ? new SealedTypes(raw).unknownClass()
          : BindException.misfit(
                  json.get(ReservedKeys.VARIANT),
                  "one of the project's classes of " + raw.getSimpleName())
              .under(ReservedKeys.VARIANT);
    }
    return Types.specialized(declared, named);
  }

  @Nullable Object bean(JsonNode json, JavaType type, List<@Nullable Object> enclosing) {
    KotlinValueClass box = KotlinValueClass.of(type.getRawClass());
    if (box != null) {
      JsonNode content = json.has(ReservedKeys.VALUE) ? json.get(ReservedKeys.VALUE) : json;
      return box.box(read(content, box.underlying(), enclosing));
    }
    BeanLayout layout = BeanLayout.of(type.getRawClass());
    ObjectNode forTheMapping = Json.object();
    var ours = new LinkedHashMap<StateField, JsonNode>();
    var all = new LinkedHashMap<StateField, JsonNode>();
    for (Map.Entry<String, JsonNode> member : Json.members(json)) {
      StateField field = layout.field(member.getKey());
      JsonNode value = member.getValue();
      if (field != null
          && (field.exposure() != BeanLayout.Exposure.IGNORED || value.has(ReservedKeys.REF))) {
        all.put(field, value);
      }
      if (field != null && isOursToFill(field, type, value)) {
        ours.put(field, value);
      } else if (!member.getKey().equals(ReservedKeys.VARIANT)) {
        forTheMapping.set(
            field == null ? member.getKey() : keyFor(member.getKey(), json, field, type), value);
      }
    }
    boolean complete = hasEveryField(json, layout);
    if (complete && BeanInstantiator.isBuiltFromOtherValues(type.getRawClass())) {
      return filled(null, type, all, enclosing);
    }
    Constructor<?> creator =
        complete || ours.isEmpty() || !KotlinNames.isKotlin(type.getRawClass())
            ? null
            : ConventionIntrospector.implicitCreator(type.getRawClass());
    KotlinDefaults defaults = creator == null ? null : KotlinDefaults.of(creator);
    if (creator != null && defaults != null) {
      return filled(withDefaults(creator, defaults, type, all, enclosing), type, all, enclosing);
    }
    Object built;
    try {
      built =
          json.has(ReservedKeys.VALUE)
              ? read(json.get(ReservedKeys.VALUE), type, enclosing)
              : plainly(forTheMapping, type);
    } catch (BindException e) {
      // The constructor may insist on what it was not given.
      boolean withheld =
          !ours.isEmpty()
              || (json.has(ReservedKeys.VARIANT)
                  && VariantNames.isNamedByJackson(type.getRawClass()));
      if (!withheld || !(complete || type.isRecordType())) {
        throw e;
      }
      return filled(null, type, all, enclosing);
    }
    return ours.isEmpty() ? built : filled(built, type, ours, enclosing);
  }

  /** Calls a Kotlin constructor, and takes the members that it has used out of the map. */
  private Object withDefaults(
      Constructor<?> creator,
      KotlinDefaults defaults,
      JavaType type,
      Map<StateField, JsonNode> members,
      List<@Nullable Object> enclosing) {
    List<String> names = DeclaredParameters.names(creator).orElseThrow();
    var arguments = new Object[names.size()];
    enclosing.add(null);
    for (int i = 0; i < arguments.length; i++) {
      String name = names.get(i);
      JsonNode json = members.remove(BeanLayout.of(type.getRawClass()).field(name));
      JavaType declared =
          Types.of(creator.getGenericParameterTypes()[i], creator.getDeclaringClass(), type);
      if (json != null) {
        arguments[i] = under(name, json, declared, enclosing);
      } else if (defaults.has(i)) {
        arguments[i] = KotlinDefaults.Argument.ABSENT;
      } else if (declared.isPrimitive()) {
        throw BindException.missing(name, declared, null);
      }
    }
    enclosing.remove(enclosing.size() - 1);
    try {
      return requireNonNull(defaults.call(null, arguments));
    } catch (ReflectiveOperationException e) {
      throw BeanInstantiator.refusal(type.getRawClass(), e);
    }
  }

  private static boolean hasEveryField(JsonNode json, BeanLayout layout) {
    List<String> keys = Json.keys(json);
    return layout.fields().stream()
        .allMatch(
            field ->
                field.exposure() == BeanLayout.Exposure.IGNORED
                    || Names.match(field.name(), keys) != null);
  }

  /** Sets fields, in a blank object if none has been built. A record is made anew with them. */
  Object filled(
      @Nullable Object built,
      JavaType type,
      Map<StateField, JsonNode> members,
      List<@Nullable Object> enclosing) {
    Class<?> raw = type.getRawClass();
    Object bean = raw.isRecord() ? null : built != null ? built : BeanInstantiator.blank(raw);
    var values = new HashMap<Field, @Nullable Object>();
    enclosing.add(bean);
    members.forEach(
        (field, json) -> {
          if (!OpaqueValues.isPlaceholder(json)
              && (restoresLazily() || !LazyAssociations.isPlaceholder(json))) {
            Object value = under(field.name(), json, field.typeIn(type), enclosing);
            values.put(field.field(), value);
            if (bean != null) {
              BeanInstantiator.set(bean, field.field(), value);
            }
          }
        });
    enclosing.remove(enclosing.size() - 1);
    return bean != null ? bean : BeanInstantiator.record(raw, built, values);
  }

  /** Whether an association that was not loaded gets a stand-in, rather than being left alone. */
  boolean restoresLazily() {
    return false;
  }

  private @Nullable Object under(
      String place, JsonNode json, JavaType type, List<@Nullable Object> enclosing) {
    try {
      return read(json, type, enclosing);
    } catch (BindException e) {
      throw e.under(place);
    }
  }
}
