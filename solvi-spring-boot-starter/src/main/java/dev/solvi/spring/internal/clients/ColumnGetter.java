package dev.solvi.spring.internal.clients;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;

/**
 * A getter of {@code ResultSet}, as it was called.
 *
 * @param type what it gives, boxed
 * @param plain whether it took no calendar, scale or map of types
 */
record ColumnGetter(Class<?> type, boolean plain) {
  /** Returns null for a method that reads no column. */
  static @Nullable ColumnGetter of(Method method, @Nullable Object[] arguments) {
    if (arguments.length == 0 || !method.getName().startsWith("get")) {
      return null;
    }
    return arguments.length == 2 && arguments[1] instanceof Class<?> asked
        ? new ColumnGetter(ClassUtils.resolvePrimitiveIfNecessary(asked), true)
        : new ColumnGetter(
            ClassUtils.resolvePrimitiveIfNecessary(method.getReturnType()), arguments.length == 1);
  }

  /** Returns the keys of columns in a row: their labels in lower case, numbered if repeated. */
  static List<String> keys(List<String> labels) {
    var uses = new HashMap<String, Integer>();
    var keys = new ArrayList<String>();
    for (String label : labels) {
      String key = label.toLowerCase(Locale.ROOT);
      int use = uses.merge(key, 1, Integer::sum);
      keys.add(use == 1 ? key : key + "#" + use);
    }
    return keys;
  }

  /** Returns a row's key for what this getter gave, where that does not follow from the value. */
  String gave() {
    return "(as " + type.getSimpleName() + (plain ? ")" : " with options)");
  }

  /** Returns a row's key for the columns on which the driver refused this getter. */
  String refused() {
    return "(not as " + type.getSimpleName() + ")";
  }
}
