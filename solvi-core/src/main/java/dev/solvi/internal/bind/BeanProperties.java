package dev.solvi.internal.bind;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.NameIndex;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.ValueMatcher;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.util.Arrays;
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
  private static final ClassValue<Getters> GETTERS =
      new ClassValue<>() {
        @Override
        protected Getters computeValue(Class<?> type) {
          return new Getters(type);
        }
      };

  private BeanProperties() {}

  /** Whether the type is a map, a record or a bean: something whose JSON has named members. */
  public static boolean hasMembers(JavaType type) {

    return type.isMapLikeType() || type.isTypeOrSubTypeOf(JsonNode.class) || isBean(type);
  }

  /** Returns what a record or bean is built from, by JSON name; nothing for any other type. */
  public static Map<String, JavaType> inputs(JavaType type) {
    return isBean(type)
        ? properties(StandardMapper.forReading(type), BeanPropertyDefinition::couldDeserialize)
        : Map.of();
  }

  /** Returns the class that takes those inputs: a bean's builder, or else the bean's own. */
  public static Class<?> madeBy(JavaType type) {
    return StandardMapper.forReading(type).getBeanClass();
  }

  /** Returns every key that a record or bean reads, aliases too; none if it may read any. */
  public static Set<String> keys(JavaType type) {
    if (!isBean(type) || type.isAbstract()) {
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

  /** Whether the value holds state of which nothing shows in its JSON. */
  public static boolean isOpaque(Object value, JsonNode json) {
    return json.size() == 1
        && json.has(ValueMatcher.VARIANT)
        && getters(value.getClass()).names.names().isEmpty()
        && Arrays.stream(value.getClass().getDeclaredFields())
            .anyMatch(field -> !Modifier.isStatic(field.getModifiers()) && !field.isSynthetic());
  }

  /** Returns what a record or bean shows, by JSON name; nothing for any other type. */
  public static Map<String, JavaType> outputs(JavaType type) {
    return isBean(type)
        ? properties(StandardMapper.forWriting(type), BeanPropertyDefinition::couldSerialize)
        : Map.of();
  }

  private static boolean isBean(JavaType type) {
    return !Types.isPlatform(type.getRawClass())
        && !type.isContainerType()
        && !type.isEnumType()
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

  /** Returns the properties of a record or bean that are null, which a mapper may have left out. */
  public static List<String> nullProperties(Object bean, JsonNode written) {
    Getters getters = getters(bean.getClass());
    if (getters.names.names().size()
        <= written.size() - (written.has(ValueMatcher.VARIANT) ? 1 : 0)) {
      return List.of();
    }
    List<String> keys = Json.keys(written);
    return getters.names.names().stream()
        .filter(
            name ->
                Names.match(name, keys) == null
                    && Optionals.unwrap(getters.get(bean, name)) == null)
        .toList();
  }

  /**
   * Returns the getters and fields through which a record or bean shows its properties, by JSON
   * name.
   */
  public static Map<String, Member> accessors(Class<?> type) {
    var members = new LinkedHashMap<String, Member>();
    getters(type).accessors.forEach((name, accessor) -> members.put(name, accessor.getMember()));
    return members;
  }

  static Getters getters(Class<?> type) {
    return GETTERS.get(type);
  }

  /** Reads the properties of one class by their JSON names. */
  static final class Getters {
    private final Map<String, AnnotatedMember> accessors = new LinkedHashMap<>();
    private final NameIndex names;

    private Getters(Class<?> type) {
      if (!Types.isPlatform(type)) {
        for (var property : StandardMapper.forWriting(Types.of(type)).findProperties()) {
          AnnotatedMember accessor = property.getAccessor();
          if (accessor != null && ((AccessibleObject) accessor.getMember()).trySetAccessible()) {
            accessors.put(property.getName(), accessor);
          }
        }
      }
      names = new NameIndex(accessors.keySet());
    }

    /** Returns the property's value, or null if the class has no such property. */
    @Nullable Object get(Object bean, String jsonName) {
      AnnotatedMember accessor = accessors.get(names.match(jsonName));
      return accessor == null ? null : accessor.getValue(bean);
    }
  }
}
