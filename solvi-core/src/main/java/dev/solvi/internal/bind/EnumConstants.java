package dev.solvi.internal.bind;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.json.NameIndex;
import dev.solvi.internal.json.Names;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds enum constants by name. */
final class EnumConstants {
  private static final ClassValue<EnumConstants> CACHE =
      new ClassValue<>() {
        @Override
        protected EnumConstants computeValue(Class<?> type) {
          return new EnumConstants(type);
        }
      };

  private final Class<?> type;
  private final boolean annotated;
  private final Map<String, Object> constants = new LinkedHashMap<>();
  private final NameIndex names;
  private volatile @Nullable Map<String, Object> byJsonName;

  private EnumConstants(Class<?> type) {
    this.type = type;
    this.annotated = JacksonAnnotations.anyOn(type, "com.fasterxml.jackson.") != null;
    for (Object constant : type.getEnumConstants()) {
      constants.put(((Enum<?>) constant).name(), constant);
    }
    this.names = new NameIndex(constants.keySet());
  }

  static EnumConstants of(Class<?> type) {
    return CACHE.get(type);
  }

  /** Whether Jackson annotations affect how the constants are spelt. */
  boolean isAnnotated() {
    return annotated;
  }

  /** Returns the constant that the value names. */
  Object read(JsonNode value) {
    Object constant = value.isTextual() ? find(value.textValue()) : null;
    if (constant == null) {
      throw BindException.misfit(
          value,
          () ->
              Types.withArticle(Types.of(type))
                  + Names.advice(value.asText(), byJsonName().keySet()));
    }
    return constant;
  }

  /**
   * Returns the constant that a text names: exactly or else loosely, and by its JSON name first.
   */
  @Nullable Object find(String text) {
    Map<String, Object> spelt = byJsonName();
    Object exact = annotated ? spelt.getOrDefault(text, constants.get(text)) : constants.get(text);
    if (exact != null) {
      return exact;
    }
    List<String> alike = annotated ? Names.withSameKey(text, spelt.keySet()) : List.of();
    return alike.isEmpty()
        ? constants.get(names.match(text))
        : alike.size() == 1 ? spelt.get(alike.get(0)) : null;
  }

  private Map<String, Object> byJsonName() {
    Map<String, Object> spelt = annotated ? byJsonName : constants;
    if (spelt == null) {
      spelt = new LinkedHashMap<>();
      for (Object constant : constants.values()) {
        spelt.put(StandardMapping.INSTANCE.write(constant).asText(), constant);
      }
      byJsonName = spelt;
    }
    return spelt;
  }
}
