package dev.solvi.internal.bind;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.json.NameIndex;
import dev.solvi.internal.json.Names;
import java.util.LinkedHashMap;
import java.util.Map;

/** Finds enum constants by name. */
final class Enums {
  private static final ClassValue<Enums> CACHE =
      new ClassValue<>() {
        @Override
        protected Enums computeValue(Class<?> type) {
          return new Enums(type);
        }
      };

  private final Class<?> type;
  private final boolean annotated;
  private final Map<String, Object> constants = new LinkedHashMap<>();
  private final NameIndex names;

  private Enums(Class<?> type) {
    this.type = type;
    this.annotated = JacksonAnnotations.anyOn(type, "com.fasterxml.jackson.") != null;
    for (Object constant : type.getEnumConstants()) {
      constants.put(((Enum<?>) constant).name(), constant);
    }
    this.names = new NameIndex(constants.keySet());
  }

  static Enums of(Class<?> type) {
    return CACHE.get(type);
  }

  /** Whether Jackson has a say in how the constants are spelt. */
  boolean isAnnotated() {
    return annotated;
  }

  /** Returns the constant that the value names, by its JSON name or else its Java name. */
  Object read(JsonNode value) {
    Map<String, Object> spelt = annotated ? byJsonName() : constants;
    if (value.isTextual()) {
      String jsonName = annotated ? Names.match(value.textValue(), spelt.keySet()) : null;
      Object constant =
          jsonName != null ? spelt.get(jsonName) : constants.get(names.match(value.textValue()));
      if (constant != null) {
        return constant;
      }
    }
    throw BindException.misfit(
        value, Types.withArticle(Types.of(type)) + Names.advice(value.asText(), spelt.keySet()));
  }

  private Map<String, Object> byJsonName() {
    var spelt = new LinkedHashMap<String, Object>();
    constants.values().forEach(c -> spelt.put(Binder.standard().write(c).asText(), c));
    return spelt;
  }
}
