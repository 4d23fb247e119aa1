package dev.solvi.engine.internal.subject;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.bind.BeanProperties;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.bind.VariantNames;
import dev.solvi.internal.bytecode.DeclaredParameters;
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
public record InputType(JavaType type, boolean nullable, Map<String, InputType> named) {
  /** An input of which only its values tell anything. */
  public static final InputType UNKNOWN = of(Types.of(Object.class), false);

  private static final Map<JavaType, Map<String, InputType>> MEMBERS =
      Collections.synchronizedMap(new WeakHashMap<>());

  public static InputType of(JavaType declared, boolean nullable) {
    return new InputType(
        Types.withoutOptional(declared), nullable || Types.isOptional(declared), Map.of());
  }

  /** Returns a whole state that has these inputs. */
  public static InputType of(Map<String, InputType> named) {
    return new InputType(Types.of(Object.class), false, named);
  }

  /** Returns the members that an object of this input is known to have. */
  public Map<String, InputType> members(JsonNode object) {
    return named.isEmpty() ? MEMBERS.computeIfAbsent(concrete(object), InputType::read) : named;
  }

  /** Returns an element, or a member that is not among the known ones. */
  public InputType content() {
    return type.isContainerType() ? of(type.getContentType(), false) : UNKNOWN;
  }

  /** Returns the class that an object of this input names, or else the declared one. */
  public JavaType concrete(JsonNode object) {
    return VariantNames.typeOf(object, type);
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

  private static Map<String, InputType> read(JavaType type) {
    Set<String> nullable = nullableMembers(type.getRawClass());
    var members = new TreeMap<String, InputType>();
    BeanProperties.inputs(type)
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
        if (method.getName().startsWith("set") && DeclaredParameters.isNullable(method, 0)) {
          keys.add(Names.key(method.getName().substring("set".length())));
        }
      }
      for (Constructor<?> constructor : owner.getDeclaredConstructors()) {
        List<String> names = DeclaredParameters.names(constructor).orElse(List.of());
        IntStream.range(0, names.size())
            .filter(i -> DeclaredParameters.isNullable(constructor, i))
            .forEach(i -> keys.add(Names.key(names.get(i))));
      }
    }
    return keys;
  }

  /** Whether any is a {@code @Nullable}, of whatever library. */
  public static boolean saysNullable(Annotation[] annotations) {
    return Arrays.stream(annotations)
        .anyMatch(annotation -> annotation.annotationType().getSimpleName().equals("Nullable"));
  }
}
