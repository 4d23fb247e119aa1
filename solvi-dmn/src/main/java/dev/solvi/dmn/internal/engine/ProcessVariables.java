package dev.solvi.dmn.internal.engine;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gives numbers the classes that Camunda's variables have. FEEL does not mind, but in JUEL the
 * decimal 0.10 is not 0.1.
 */
final class ProcessVariables {
  private ProcessVariables() {}

  static <K> Map<K, @Nullable Object> of(Map<K, ? extends @Nullable Object> inputs) {
    var variables = new LinkedHashMap<K, @Nullable Object>();
    inputs.forEach((name, value) -> variables.put(name, value(value)));
    return variables;
  }

  private static @Nullable Object value(@Nullable Object value) {
    if (value instanceof Map<?, ?> map) {
      return of(map);
    } else if (value instanceof List<?> list) {
      var elements = new ArrayList<@Nullable Object>();
      list.forEach(element -> elements.add(value(element)));
      return elements;
    }
    return value instanceof BigDecimal number ? number(number) : value;
  }

  /** One that would lose digits stays a decimal. */
  private static Number number(BigDecimal number) {
    if (number.scale() <= 0 && number.precision() - number.scale() <= 18) {
      return number.longValue();
    }
    double near = number.doubleValue();
    return Double.isFinite(near) && BigDecimal.valueOf(near).compareTo(number) == 0 ? near : number;
  }
}
