package dev.solvi.internal.calls;

import static java.util.Comparator.comparing;

import com.fasterxml.jackson.databind.JavaType;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.json.Names;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The names that an entity's mapping gives to its tables and columns. Only the properties that it
 * had at the recording count, so that it may gain others.
 *
 * @param properties their keys
 */
record StoredNames(Set<String> properties) {
  private static final Pattern NAMING =
      Pattern.compile("\\w*(Table|Column|Override)s?|DiscriminatorValue");
  private static final Set<String> MEMBERS =
      Set.of("name", "schema", "catalog", "table", "referencedColumnName", "value");

  /** Returns the keys of an entity's properties and of those embedded in it, in order. */
  static Set<String> propertiesOf(Class<?> entity) {
    var keys = new TreeSet<String>();
    addProperties(entity, keys, new HashSet<>());
    return keys;
  }

  private static void addProperties(Class<?> mapped, Set<String> keys, Set<Class<?>> seen) {
    for (Class<?> type : CodeDigests.hierarchyOf(mapped)) {
      for (Field field : seen.add(type) ? type.getDeclaredFields() : new Field[0]) {
        if (!Modifier.isStatic(field.getModifiers()) && !field.getName().contains("$")) {
          keys.add(keyOf(field));
          JavaType held = Types.of(field.getGenericType());
          Class<?> value = (held.isContainerType() ? held.getContentType() : held).getRawClass();
          if (EntityCode.has(value, "Embeddable")) {
            addProperties(value, keys, seen);
          }
        }
      }
    }
  }

  private static String keyOf(Member member) {
    String name = member.getName();
    return Names.key(member instanceof Method ? name.replaceFirst("^(get|is)", "") : name);
  }

  /** Returns the names in an annotation, but for one that only spells out the default. */
  Stream<String> in(Annotation annotation, AnnotatedElement element) {
    if (element instanceof Member member) {
      String key = keyOf(member);
      Set<String> usual = Set.of("name=" + key, "name=" + key + "id");
      return properties.contains(key)
          ? namesIn(annotation).filter(name -> !usual.contains(name)).map(name -> key + " " + name)
          : Stream.empty();
    }
    String usual = "name=" + Names.key(((Class<?>) element).getSimpleName());
    return namesIn(annotation).filter(name -> !name.equals(usual));
  }

  private static Stream<String> namesIn(Object value) {
    if (value instanceof Object[] several) {
      return Stream.of(several).flatMap(StoredNames::namesIn);
    } else if (!(value instanceof Annotation annotation)
        || !NAMING.matcher(annotation.annotationType().getSimpleName()).matches()) {
      return Stream.empty();
    } else {
      return Stream.of(annotation.annotationType().getDeclaredMethods())
          .sorted(comparing(Method::getName))
          .flatMap(member -> namesAt(member, annotation));
    }
  }

  private static Stream<String> namesAt(Method member, Annotation annotation) {
    Object value;
    try {
      value = member.invoke(annotation);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
    if (!(value instanceof String name)) {
      return namesIn(value);
    }
    return MEMBERS.contains(member.getName()) && !name.isEmpty()
        ? Stream.of(member.getName() + "=" + Names.key(name))
        : Stream.empty();
  }
}
