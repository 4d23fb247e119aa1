package dev.solvi.internal.bind;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.internal.json.JsonException;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.PlainJson;
import dev.solvi.internal.json.ValueMatcher;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/**
 * Binds through the user's own mapper, by way of JSON text, as a request body would be.
 *
 * <p>It is called reflectively: Jackson 2 and 3 share these methods' names but none of their types.
 */
final class MapperBinder implements Binder {
  private final Object mapper;
  private final Class<?> api;
  private final Method writeValueAsString;

  MapperBinder(Object mapper) {
    this.mapper = mapper;
    this.api = apiOf(mapper.getClass());
    this.writeValueAsString = method(api, "writeValueAsString", Object.class);
  }

  private static Class<?> apiOf(Class<?> mapper) {
    for (Class<?> type = mapper; type != null; type = type.getSuperclass()) {
      if (type.getName().endsWith(".jackson.databind.ObjectMapper")) {
        return type;
      }
    }
    throw new IllegalArgumentException(mapper.getName() + " is not a Jackson 2 or 3 ObjectMapper");
  }

  @Override
  public Reader reader(JavaType type) {
    Object types = call(method(api, "getTypeFactory"), mapper);
    Method construct = method(types.getClass(), "constructFromCanonical", String.class);
    Method readerFor = method(api, "readerFor", construct.getReturnType());
    Object reader = call(readerFor, mapper, call(construct, types, type.toCanonical()));
    Method readValue = method(readerFor.getReturnType(), "readValue", String.class);
    return value -> invoke(readValue, reader, withoutVariants(value));
  }

  /** Removes the key that names a sealed type's class, which a strict mapper would refuse. */
  private static String withoutVariants(JsonNode value) {
    String text = JsonWriter.compact(value);
    if (!text.contains(ValueMatcher.VARIANT)) {
      return text;
    }
    JsonNode copy = value.deepCopy();
    for (JsonNode holder : copy.findParents(ValueMatcher.VARIANT)) {
      ((ObjectNode) holder).remove(ValueMatcher.VARIANT);
    }
    return JsonWriter.compact(copy);
  }

  @Override
  public JsonNode write(@Nullable Object wrapped) {
    Object value = Optionals.unwrap(wrapped);
    if (value == null || PlainJson.isView(value)) {
      return PlainJson.tree(value);
    }
    try {
      return TypeMarks.mark(
          JsonReader.parse((String) call(writeValueAsString, mapper, value)), value);
    } catch (JsonException e) {
      throw new BindException(e.getMessage());
    }
  }

  @Override
  public boolean matchesLoosely() {
    return false;
  }

  private static Method method(Class<?> type, String name, Class<?>... parameters) {
    try {
      return type.getMethod(name, parameters);
    } catch (NoSuchMethodException e) {
      throw new IllegalArgumentException("this Jackson has no " + e.getMessage(), e);
    }
  }

  private static Object call(Method method, Object target, Object... arguments) {
    return requireNonNull(invoke(method, target, arguments));
  }

  private static @Nullable Object invoke(Method method, Object target, Object... arguments) {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw JacksonErrors.translate(e.getTargetException());
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }
}
