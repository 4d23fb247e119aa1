package dev.solvi.internal.bind;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import dev.solvi.internal.json.BeanNode;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.ReservedKeys;
import java.lang.reflect.Member;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The properties of records and beans, as the standard binder sees them. */
public final class BeanProperties {
  private BeanProperties() {}

  /** Whether the type is a map, a record or a bean: something whose JSON has named members. */
  public static boolean hasMembers(JavaType type) {

    return type instanceof ShapeType
        || type.isMapLikeType()
        || type.isTypeOrSubTypeOf(JsonNode.class)
        || isBean(type)
        || ofALibrary(type) != null;
  }

  /** Returns what a record or bean is built from, by JSON name; nothing for any other type. */
  public static Map<String, JavaType> inputs(JavaType type) {
    if (type instanceof ShapeType shape) {
      return shape.members;
    }
    return isBean(type)
        ? properties(StandardMapper.forReading(type), BeanPropertyDefinition::couldDeserialize)
        : requireNonNullElse(ofALibrary(type), Map.of());
  }

  private static @Nullable Map<String, JavaType> ofALibrary(JavaType type) {
    return LibraryTypes.includes(type.getRawClass())
        ? LibraryTypes.members(type.getRawClass())
        : null;
  }

  /** Returns the inputs that cannot be given beside an earlier one, as in a protobuf oneof. */
  public static List<String> laterAlternatives(JavaType type) {
    return LibraryTypes.isMessage(type.getRawClass())
        ? ProtobufFields.laterAlternatives(type.getRawClass())
        : List.of();
  }

  /** Returns the class that takes those inputs: a bean's builder, or else the bean's own. */
  public static Class<?> madeBy(JavaType type) {
    return LibraryTypes.includes(type.getRawClass())
        ? type.getRawClass()
        : StandardMapper.forReading(type).getBeanClass();
  }

  /** Returns every key that a record or bean reads, aliases too; none if it may read any. */
  public static Set<String> keys(JavaType type) {
    if (type instanceof ShapeType shape) {
      return shape.members.keySet();
    } else if (LibraryTypes.includes(type.getRawClass())) {
      var keys = new LinkedHashSet<>(inputs(type).keySet());
      if (!keys.isEmpty() && LibraryTypes.isMessage(type.getRawClass())) {
        keys.addAll(ProtobufFields.aliases(type.getRawClass()));
      }
      return keys;
    } else if (!isBean(type) || type.isAbstract()) {
      return Set.of();
    }
    BeanDescription description = StandardMapper.forReading(type);
    var keys = new LinkedHashSet<>(inputs(type).keySet());
    for (BeanPropertyDefinition property : description.findProperties()) {
      AnnotatedMember member = property.getPrimaryMember();
      if (member != null && member.hasAnnotation(JsonUnwrapped.class)) {
        return Set.of();
      }
      if (member != null && member.hasAnnotation(JsonAlias.class)) {
        Collections.addAll(keys, member.getAnnotation(JsonAlias.class).value());
      }
    }
    return description.findAnySetterAccessor() == null ? keys : Set.of();
  }

  /**
   * Returns what a record or bean shows or keeps in a field, by JSON name; nothing for any other
   * type.
   */
  public static Map<String, JavaType> outputs(JavaType type) {
    if (type instanceof ShapeType shape) {
      return shape.members;
    }
    var outputs =
        new LinkedHashMap<String, JavaType>(requireNonNullElse(ofALibrary(type), Map.of()));
    if (isBean(type)) {
      accessors(type.getRawClass())
          .forEach((name, member) -> outputs.put(name, Types.of(member, type)));
    }
    return outputs;
  }

  private static boolean isBean(JavaType type) {
    return !Types.isPlatform(type.getRawClass())
        && !type.isContainerType()
        && !type.isEnumType()
        && !LibraryTypes.includes(type.getRawClass())
        && KotlinValueClass.of(type.getRawClass()) == null
        && !OpaqueValues.isOpaque(type.getRawClass())
        && !type.isTypeOrSubTypeOf(JsonNode.class)
        && StandardMapper.forWriting(type).findJsonValueAccessor() == null;
  }

  private static Map<String, JavaType> properties(
      BeanDescription description, Predicate<BeanPropertyDefinition> wanted) {
    var properties = new LinkedHashMap<String, JavaType>();
    for (BeanPropertyDefinition property : description.findProperties()) {
      if (wanted.test(property)) {
        properties.put(property.getName(), property.getPrimaryType());
      }
    }
    return properties;
  }

  /**
   * Returns the properties of a record or bean that its JSON leaves out, as being null or empty.
   */
  public static List<String> omittedProperties(JsonNode written) {
    if (!(written instanceof BeanNode node) || written.has(ReservedKeys.VALUE)) {
      return List.of();
    }
    int components = PlainRecords.components(node.source()).size();
    if (components > 0 && components == written.size() - node.addedKeys().size()) {
      return List.of();
    }
    List<String> keys = Json.keys(written);
    return BeanLayout.of(node.source()).properties().stream()
        .filter(property -> !property.isUnwrapped() && Names.match(property.name(), keys) == null)
        .map(BeanLayout.Property::name)
        .toList();
  }

  /** Returns the getters and fields through which all of a record or bean is read, by JSON name. */
  public static Map<String, Member> accessors(Class<?> type) {
    if (LibraryTypes.includes(type)) {
      return LibraryTypes.getters(type);
    }
    BeanLayout layout = BeanLayout.of(type);
    var members = new LinkedHashMap<String, Member>();
    layout
        .properties()
        .forEach(property -> members.put(property.name(), property.accessor().getMember()));
    if (layout.jsonValue == null && StandardMapper.writesAsABean(type)) {
      layout.fields().stream()
          .filter(field -> field.exposure() == BeanLayout.Exposure.HIDDEN)
          .filter(
              field ->
                  layout.anyGetter == null || !Map.class.isAssignableFrom(field.field().getType()))
          .forEach(field -> members.put(field.name(), field.field()));
    }
    return members;
  }
}
