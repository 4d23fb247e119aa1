package dev.solvi.internal.bind;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;

/** How single values and the properties of beans are spelt: by solvi's rules, or by a mapper's. */
sealed interface JsonMapping permits StandardMapping, UserMapping {

  Binder.Reader reader(JavaType type);

  /**
   * Returns the JSON as Jackson writes it, except that it uses nothing up and ends on a cycle.
   *
   * @throws BindException if there is none
   */
  JsonNode write(Object value);

  /** Does the same, and shares what the getters give if the mapper lets it. */
  default JsonNode write(Object value, GetterResults getters) {
    return write(value);
  }

  /** Whether a class is written property by property, and not in a way that its user has set. */
  boolean writesAsABean(Class<?> type);

  /** Returns the key under which this mapping has a bean's property, or the name if it has none. */
  String keyOf(Class<?> bean, String name);

  boolean isStandard();
}
