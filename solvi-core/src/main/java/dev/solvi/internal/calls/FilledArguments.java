package dev.solvi.internal.calls;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.internal.bind.Types;
import java.lang.reflect.Array;
import java.util.Collection;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The collections, maps, arrays and builders of text that a call is given and may fill, as a
 * validator does with a list of errors. Their content afterwards stands among the call's {@link
 * RecordedCall#sets}.
 */
public final class FilledArguments {
  private static final String PREFIX = "arg";
  private static final String CONTENT = "content";

  private final WatchedMethod method;
  private final @Nullable Object[] values;
  private final @Nullable Object[] before;

  FilledArguments(WatchedMethod method, @Nullable Object[] values) {
    this.method = method;
    this.values = values;
    this.before = new Object[values.length];
    for (int i = 0; i < values.length; i++) {
      before[i] = isAContainer(values[i]) ? FieldValue.copyOf(values[i]) : null;
    }
  }

  private static boolean isAContainer(@Nullable Object value) {
    return value != null
        && (value.getClass().isArray()
            || value instanceof StringBuilder
            || ((value instanceof Collection || value instanceof Map)
                && Types.isPlatform(value.getClass())));
  }

  /** Adds the content of those that the call has changed. */
  void addTo(ObjectNode sets, RecordedObjects objects) {
    for (int i = 0; i < values.length; i++) {
      if (before[i] != null && !FieldValue.isStill(before[i], values[i])) {
        sets.putObject(PREFIX + i)
            .set(CONTENT, objects.result(values[i], method.parameters().get(i)));
      }
    }
  }

  /** Whether a key of a call's sets is about an argument, and not an object's number. */
  public static boolean isOne(String key) {
    return key.startsWith(PREFIX);
  }

  /** Gives a re-run's arguments the content that the recorded call left in its own. */
  @SuppressWarnings("unchecked") // the content is read as the parameter's type
  public static void restore(
      JsonNode sets,
      WatchedMethod method,
      @Nullable Object[] values,
      BiFunction<JsonNode, JavaType, @Nullable Object> reader) {
    for (int i = 0; i < values.length; i++) {
      JsonNode json = sets.path(PREFIX + i).get(CONTENT);
      Object target = values[i];
      if (json == null || target == null) {
        continue;
      }
      Object content = requireNonNull(reader.apply(json, method.parameters().get(i)));
      if (target instanceof Collection<?> elements) {
        elements.clear();
        ((Collection<Object>) elements).addAll((Collection<?>) content);
      } else if (target instanceof Map<?, ?> map) {
        map.clear();
        ((Map<Object, Object>) map).putAll((Map<?, ?>) content);
      } else if (target instanceof StringBuilder text) {
        text.replace(0, text.length(), content.toString());
      } else {
        System.arraycopy(content, 0, target, 0, Array.getLength(content));
      }
    }
  }
}
