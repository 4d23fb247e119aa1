package dev.solvi.internal.bind;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.ValueMatcher;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells the classes of a sealed type apart. {@code Approved()} and {@code Declined()} have the same
 * JSON, so unless Jackson is told how to name them, they get the key {@value ValueMatcher#VARIANT}.
 */
final class SealedTypes extends JsonDeserializer<Object> {
  private static final ClassValue<Boolean> NEEDS_NAME =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          List<Class<?>> family = withSupertypes(type).toList();
          return family.stream().anyMatch(Class::isSealed)
              && family.stream()
                  .noneMatch(member -> member.isAnnotationPresent(JsonTypeInfo.class));
        }
      };

  private final Class<?> type;
  private final Map<String, Class<?>> byName = new TreeMap<>();

  /** Reads a sealed type. The data chooses only among the classes that the type itself permits. */
  SealedTypes(Class<?> type) {
    this.type = type;
    collect(type);
  }

  private void collect(Class<?> member) {
    if (!Modifier.isAbstract(member.getModifiers())) {
      byName.put(member.getSimpleName(), member);
    } else if (member.isSealed()) {
      Arrays.stream(member.getPermittedSubclasses()).forEach(this::collect);
    }
  }

  /** Whether the JSON of this class, or of this sealed type's classes, needs the key. */
  static boolean needsName(Class<?> type) {
    return NEEDS_NAME.get(type);
  }

  private static Stream<Class<?>> withSupertypes(@Nullable Class<?> type) {
    if (type == null || Types.isPlatform(type)) {
      return Stream.empty();
    }
    Stream<Class<?>> parents =
        Stream.concat(Stream.ofNullable(type.getSuperclass()), Arrays.stream(type.getInterfaces()));
    return Stream.concat(Stream.of(type), parents.flatMap(SealedTypes::withSupertypes));
  }

  @Override
  public @Nullable Object deserialize(JsonParser parser, DeserializationContext context)
      throws IOException {
    JsonNode value = JsonReader.copy(parser);
    String written = (value.isObject() ? value.path(ValueMatcher.VARIANT) : value).asText();
    String name = Names.match(written, byName.keySet());
    if (name == null) {
      throw new BindException(
          "%s is sealed, so the value needs \"%s\": one of %s"
              .formatted(type.getSimpleName(), ValueMatcher.VARIANT, Names.list(byName.keySet())));
    }
    return context.readTreeAsValue(value.isObject() ? value : Json.object(), byName.get(name));
  }
}
