package dev.solvi.engine.internal.vary;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.bind.Shape;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.bytecode.Parameters;
import dev.solvi.internal.json.Agreement;
import dev.solvi.internal.json.Names;
import java.lang.annotation.Annotation;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.WeakHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What the code declares about an input.
 *
 * @param nullable whether it says that there may be none
 * @param named the parameters that a state's keys stand for, where no one class has them all
 */
public record Input(JavaType type, boolean nullable, Map<String, Input> named) {
  /** An input of which only its values tell anything. */
  public static final Input UNKNOWN = of(Types.of(Object.class), false);

  private static final Map<JavaType, Map<String, Input>> MEMBERS =
      Collections.synchronizedMap(new WeakHashMap<>());

  public static Input of(JavaType declared, boolean nullable) {
    return new Input(
        Types.withoutOptional(declared), nullable || Types.isOptional(declared), Map.of());
  }

  /** Returns a whole state that has these inputs. */
  public static Input of(Map<String, Input> named) {
    return new Input(Types.of(Object.class), false, named);
  }

  /** Returns the members that an object of this input is known to have. */
  public Map<String, Input> members(JsonNode object) {
    return named.isEmpty() ? MEMBERS.computeIfAbsent(concrete(object), Input::read) : named;
  }

  /** Returns an element, or a member that is not among the known ones. */
  Input content() {
    return type.isContainerType() ? of(type.getContentType(), false) : UNKNOWN;
  }

  private JavaType concrete(JsonNode object) {
    String variant = Names.key(object.path(Agreement.VARIANT).asText());
    return permitted(type.getRawClass()).stream()
        .filter(candidate -> Names.key(candidate.getSimpleName()).equals(variant))
        .findFirst()
        .map(Types::of)
        .orElse(type);
  }

  /** Returns the concrete classes of a sealed type; none for any other. */
  public static List<Class<?>> permitted(Class<?> type) {
    return !type.isSealed() || type.isEnum()
        ? List.of()
        : Arrays.stream(type.getPermittedSubclasses())
            .flatMap(
                child -> child.isSealed() ? permitted(child).stream() : Stream.<Class<?>>of(child))
            .toList();
  }

  private static Map<String, Input> read(JavaType type) {
    Set<String> nullable = nullableMembers(type.getRawClass());
    var members = new TreeMap<String, Input>();
    Shape.inputs(type)
        .forEach(
            (name, member) -> members.put(name, of(member, nullable.contains(Names.key(name)))));
    return members;
  }

  /** Looks at fields, setters and constructors, since each style of class marks another. */
  private static Set<String> nullableMembers(Class<?> type) {
    var keys = new HashSet<String>();
    for (Class<?> owner = type;
        owner != null && !Types.isPlatform(owner);
        owner = owner.getSuperclass()) {
      for (Field field : owner.getDeclaredFields()) {
        if (saysNullable(field.getAnnotations())
            || saysNullable(field.getAnnotatedType().getAnnotations())) {
          keys.add(Names.key(field.getName()));
        }
      }
      for (Method method : owner.getDeclaredMethods()) {
        if (method.getName().startsWith("set") && Parameters.isNullable(method, 0)) {
          keys.add(Names.key(method.getName().substring("set".length())));
        }
      }
      for (Constructor<?> constructor : owner.getDeclaredConstructors()) {
        List<String> names = Parameters.names(constructor).orElse(List.of());
        IntStream.range(0, names.size())
            .filter(i -> Parameters.isNullable(constructor, i))
            .forEach(i -> keys.add(Names.key(names.get(i))));
      }
    }
    return keys;
  }

  private static boolean saysNullable(Annotation[] annotations) {
    return Arrays.stream(annotations)
        .anyMatch(annotation -> annotation.annotationType().getSimpleName().equals("Nullable"));
  }
}
