package dev.solvi.internal.bind;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.ClassUtil;
import dev.solvi.internal.json.Json;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes the commonest kind of state and result without Jackson: a record of single values, with no
 * annotations or getters. The JSON is the same. Without this, a small catalog's {@code ask} takes
 * half as long again, and the first one twice as long, since it must build a mapper.
 */
final class FlatRecordWriter {
  /** The single values other than primitives, their boxes and enums. */
  private static final Set<Class<?>> SINGLE =
      Set.of(BigInteger.class, BigDecimal.class, String.class, LocalDate.class);

  /** No accessors for a record that is not flat. */
  private static final ClassValue<List<Method>> ACCESSORS =
      new ClassValue<>() {
        @Override
        protected List<Method> computeValue(Class<?> type) {
          List<Method> accessors =
              Arrays.stream(type.getRecordComponents()).map(RecordComponent::getAccessor).toList();
          return isPlainRecord(type)
                  && accessors.stream().allMatch(FlatRecordWriter::givesASingleValue)
              ? accessors
              : List.of();
        }
      };

  private FlatRecordWriter() {}

  /** Returns the record's JSON, or null to leave it to Jackson. */
  static @Nullable JsonNode write(Record record, Binder binder) {
    List<Method> accessors = ACCESSORS.get(record.getClass());
    if (accessors.isEmpty()) {
      return null;
    }
    ObjectNode object = Json.object();
    try {
      for (Method accessor : accessors) {
        object.set(accessor.getName(), binder.write(accessor.invoke(record)));
      }
    } catch (ReflectiveOperationException e) {
      return null; // Jackson fails in the same way, and its message names the field
    }
    return object;
  }

  private static boolean isPlainRecord(Class<?> type) {
    return type.getInterfaces().length == 0
        && Stream.of(type.getDeclaredMethods()).noneMatch(FlatRecordWriter::looksLikeAGetter)
        && !isAnnotated(type);
  }

  /** Any annotation at all, since one of the user's own may bundle Jackson's. */
  private static boolean isAnnotated(Class<?> type) {
    return Stream.<AnnotatedElement[]>of(
            new AnnotatedElement[] {type},
            type.getDeclaredFields(),
            type.getDeclaredMethods(),
            type.getDeclaredConstructors())
        .flatMap(Stream::of)
        .anyMatch(element -> element.getAnnotations().length > 0);
  }

  private static boolean looksLikeAGetter(Method method) {
    return method.getParameterCount() == 0
        && !Modifier.isStatic(method.getModifiers())
        && (method.getName().startsWith("get") || method.getName().startsWith("is"));
  }

  private static boolean givesASingleValue(Method accessor) {
    Class<?> type = accessor.getReturnType();
    boolean single =
        ClassUtil.primitiveType(type) != null
            || SINGLE.contains(type)
            || (type.isEnum()
                && type.getInterfaces().length == 0
                && !EnumConstants.of(type).isAnnotated());
    return single && accessor.trySetAccessible();
  }
}
