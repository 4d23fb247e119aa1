package dev.solvi.engine.internal.subject;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.bind.BeanProperties;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.Names;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the inputs that a state does not have, as where a table's cell is empty. */
public final class UnsetInputs {
  private UnsetInputs() {}

  /** Returns their paths, if the code has failed on a null, and so perhaps on one of them. */
  public static List<String> behind(
      @Nullable Throwable thrown, SubjectSchema schema, JsonNode state) {
    return thrown instanceof NullPointerException
        ? in(schema.inputs(), state, "").toList()
        : List.of();
  }

  private static Stream<String> in(Map<String, JavaType> declared, JsonNode object, String prefix) {
    return declared.entrySet().stream()
        .filter(
            input ->
                !input.getValue().isPrimitive() && input.getValue().getRawClass() != Optional.class)
        .flatMap(
            input -> {
              String key = Names.match(input.getKey(), Json.keys(object));
              if (key == null) {
                return Stream.of(prefix + input.getKey());
              }
              return object.get(key).isObject() && !input.getValue().isContainerType()
                  ? in(
                      BeanProperties.inputs(input.getValue()),
                      object.get(key),
                      prefix + input.getKey() + ".")
                  : Stream.empty();
            });
  }
}
