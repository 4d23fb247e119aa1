package dev.solvi.internal.bind;

import com.fasterxml.jackson.annotation.JacksonInject;
import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonBackReference;
import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonIgnoreType;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.AnnotationIntrospector;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.introspect.AnnotatedField;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import dev.solvi.internal.json.NameIndex;
import dev.solvi.internal.json.Names;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one class shows to Jackson, and the fields in which it keeps its state. Immutable. */
public final class BeanLayout {
  /** A property that Jackson writes. */
  record Property(String name, AnnotatedMember accessor) {
    @Nullable Object valueIn(Object bean) {
      return accessor.getValue(bean);
    }

    /**
     * Whether it boils its field down, as {@code int getRate()} does a {@code BigDecimal}, or a
     * day's format a time.
     */
    boolean mayShowLessThan(StateField field) {
      Class<?> held = field.field().getType();
      JsonFormat format = accessor.getAnnotation(JsonFormat.class);
      if (format != null
          && !format.pattern().isEmpty()
          && held.getSimpleName().matches(".*Time.*|Instant|Date|Calendar")) {
        return !format.pattern().contains("ss");
      }
      return accessor.getRawType().isPrimitive()
          && !Types.boxed(held).equals(Types.boxed(accessor.getRawType()))
          && !held.getSimpleName().startsWith("Atomic");
    }

    boolean isUnwrapped() {
      return accessor.hasAnnotation(JsonUnwrapped.class);
    }

    boolean hasItsOwnSerializer() {
      return accessor.hasAnnotation(JsonSerialize.class);
    }

    /** Whether any mapper sees it, and not only one with solvi's conventions. */
    boolean isPublic() {
      return Modifier.isPublic(accessor.getMember().getModifiers())
          || accessor.getDeclaringClass().isRecord()
          || accessor.hasAnnotation(JsonProperty.class);
    }
  }

  /** How a field comes into JSON. */
  public enum Exposure {
    /** Through a property. */
    SHOWN,
    /** It has no getter, so solvi adds it. */
    HIDDEN,
    /** Not at all, as its annotations or {@code transient} ask. */
    IGNORED
  }

  /**
   * A field that may differ from one object to the next.
   *
   * @param name its key in JSON
   * @param fixedType its type, unless that depends on its owner's type arguments
   * @param association whether JPA maps it to other entities
   */
  public record StateField(
      String name,
      Field field,
      Exposure exposure,
      @Nullable JavaType fixedType,
      boolean association) {
    /** Works out once what a recorder would otherwise ask on each decision. */
    StateField(String name, Field field, Exposure exposure) {
      this(
          name,
          field,
          exposure,
          field.getDeclaringClass().getTypeParameters().length == 0
              ? Types.of(field.getGenericType())
              : null,
          Entities.isAnAssociation(field));
    }

    public @Nullable Object valueIn(Object bean) {
      try {
        return field.get(bean);
      } catch (IllegalAccessException e) {
        throw new IllegalStateException(e);
      }
    }

    /** Goes by the name and the field alone, as restoring an object hashes each of its fields. */
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof StateField that && name.equals(that.name) && field.equals(that.field);
    }

    @Override
    public int hashCode() {
      return name.hashCode();
    }

    /** Whether a key is its name, with or without a prefix such as "is". */
    boolean goesBy(String key) {
      return stem(key).equals(stem(name));
    }

    public JavaType typeIn(JavaType owner) {
      return fixedType != null
          ? fixedType
          : Types.of(field.getGenericType(), field.getDeclaringClass(), owner);
    }
  }

  private static final ClassValue<BeanLayout> LAYOUTS =
      new ClassValue<>() {
        @Override
        protected BeanLayout computeValue(Class<?> type) {
          return new BeanLayout(type);
        }
      };

  /** What the compiler calls a local variable that an anonymous class has captured. */
  private static final String CAPTURED = "val$";

  private final Map<String, Property> properties = new LinkedHashMap<>();
  private final Map<String, StateField> fields = new LinkedHashMap<>();
  private final Map<String, StateField> byAlias = new HashMap<>();
  private final NameIndex propertyNames;
  private final NameIndex fieldNames;

  /** The member that stands for the whole value, if one does. */
  final @Nullable AnnotatedMember jsonValue;

  /** The map whose entries stand among the properties, if there is one. */
  final @Nullable AnnotatedMember anyGetter;

  private BeanLayout(Class<?> type) {
    BeanDescription bean =
        Types.isPlatform(type) || LibraryTypes.includes(type)
            ? null
            : StandardMapper.forWriting(Types.of(type));
    jsonValue = bean == null ? null : accessible(bean.findJsonValueAccessor());
    anyGetter = bean == null ? null : accessible(bean.findAnyGetter());
    if (bean != null) {
      describe(bean);
    }
    for (StateField field : fields.values()) {
      JsonAlias aliases = field.field().getAnnotation(JsonAlias.class);
      Arrays.stream(aliases == null ? new String[0] : aliases.value())
          .forEach(alias -> byAlias.put(alias, field));
    }
    propertyNames = new NameIndex(properties.keySet());
    fieldNames = new NameIndex(fields.keySet());
  }

  public static BeanLayout of(Class<?> type) {
    return LAYOUTS.get(type);
  }

  private void describe(BeanDescription bean) {
    Set<String> ignored = ignoredNames(bean);
    var shown = new HashMap<String, String>();
    for (BeanPropertyDefinition property : bean.findProperties()) {
      AnnotatedMember accessor = accessible(property.getAccessor());
      if (accessor != null && !ignored.contains(stem(property.getName())) && !isIgnored(accessor)) {
        properties.put(property.getName(), new Property(property.getName(), accessor));
        shown.put(stem(property.getInternalName()), property.getName());
      }
    }
    for (Class<?> owner = bean.getBeanClass();
        owner != null && !Types.isPlatform(owner);
        owner = owner.getSuperclass()) {
      for (Field field : owner.getDeclaredFields()) {
        if (holdsState(field) && field.trySetAccessible()) {
          add(field, shown, ignored);
        }
      }
    }
  }

  private void add(Field field, Map<String, String> shown, Set<String> ignored) {
    String own = field.getName().replace(CAPTURED, "");
    String property = properties.containsKey(own) ? own : shown.get(stem(own));
    if (property != null && !fields.containsKey(property)) {
      fields.put(property, new StateField(property, field, Exposure.SHOWN));
      return;
    }
    // A subclass may have a field of the same name.
    String name =
        fields.containsKey(own) ? own + "Of" + field.getDeclaringClass().getSimpleName() : own;
    boolean unwanted =
        ignored.contains(stem(own))
            || Modifier.isTransient(field.getModifiers())
            || field.getType().isAnnotationPresent(JsonIgnoreType.class);
    fields.put(name, new StateField(name, field, unwanted ? Exposure.IGNORED : Exposure.HIDDEN));
  }

  /**
   * A name with a dollar sign is a compiler's, a framework's or an agent's. Spring stamps its
   * events with the real time.
   */
  private static boolean holdsState(Field field) {
    int modifiers = field.getModifiers();
    return !Modifier.isStatic(modifiers)
        && !(Modifier.isTransient(modifiers) && Modifier.isFinal(modifiers))
        && (field.getName().startsWith(CAPTURED) || !field.getName().contains("$"))
        && !field
            .getDeclaringClass()
            .getName()
            .equals("org.springframework.context.ApplicationEvent")
        && !field.getType().getSimpleName().matches("Logger|Log");
  }

  private static Set<String> ignoredNames(BeanDescription bean) {
    AnnotationIntrospector annotations = StandardMapper.ANNOTATIONS;
    var names = new HashSet<String>();
    annotations
        .findPropertyIgnoralByName(null, bean.getClassInfo())
        .findIgnoredForSerialization()
        .forEach(name -> names.add(stem(name)));
    Set<String> only =
        annotations.findPropertyInclusionByName(null, bean.getClassInfo()).getIncluded();
    for (AnnotatedField field : bean.getClassInfo().fields()) {
      if (isIgnored(field) || (only != null && Names.match(field.getName(), only) == null)) {
        names.add(stem(field.getName()));
      }
    }
    for (AnnotatedMember method : bean.getClassInfo().memberMethods()) {
      if (isIgnored(method)) {
        names.add(stem(method.getName().replaceFirst("^[gs]et(?=\\p{Lu})", "")));
      }
    }
    // An explicit name keeps a property of which only another member is ignored.
    bean.findProperties().stream()
        .filter(property -> property.isExplicitlyIncluded() && property.couldSerialize())
        .filter(property -> !isIgnored(property.getAccessor()))
        .forEach(property -> names.remove(stem(property.getInternalName())));
    return names;
  }

  private static boolean isIgnored(AnnotatedMember member) {
    return StandardMapper.ANNOTATIONS.hasIgnoreMarker(member)
        || StandardMapper.ANNOTATIONS.findPropertyAccess(member) == JsonProperty.Access.WRITE_ONLY
        || member.hasAnnotation(JsonBackReference.class)
        || member.hasAnnotation(JacksonInject.class);
  }

  /** Makes {@code isOpen}, {@code mOpen}, {@code _open} and {@code open} one name. */
  private static String stem(String name) {
    return Names.key(name.replaceFirst("^(is|m)(?=\\p{Lu})", ""));
  }

  private static @Nullable AnnotatedMember accessible(@Nullable AnnotatedMember member) {
    return member != null && ((AccessibleObject) member.getMember()).trySetAccessible()
        ? member
        : null;
  }

  /** Returns the other fields of a class whose {@code @JsonValue} is just one of them. */
  List<StateField> besideTheJsonValue() {
    String shown = jsonValue == null ? "" : jsonValue.getName().replaceFirst("^get(?=\\p{Lu})", "");
    return fields.values().stream().noneMatch(field -> field.goesBy(shown))
        ? List.of()
        : fields.values().stream()
            .filter(field -> !field.goesBy(shown) && field.exposure() != Exposure.IGNORED)
            .toList();
  }

  Collection<Property> properties() {
    return properties.values();
  }

  /** Returns the property that a key spells, in any style. */
  @Nullable Property property(String key) {
    return properties.get(propertyNames.match(key));
  }

  public Collection<StateField> fields() {
    return fields.values();
  }

  /** Returns the field that a key spells, in any style. */
  public @Nullable StateField field(String key) {
    StateField field = fields.get(fieldNames.match(key));
    return field != null ? field : byAlias.get(key);
  }
}
