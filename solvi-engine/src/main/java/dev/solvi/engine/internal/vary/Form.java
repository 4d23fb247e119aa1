package dev.solvi.engine.internal.vary;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.internal.bind.Binder;
import dev.solvi.internal.bind.Shape;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.json.Agreement;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.JsonWriter;
import java.util.Arrays;
import java.util.List;

/** What sort of value a slot holds, which decides how it can be varied. */
public sealed interface Form permits Axis, Form.Choice, Form.Free {
  /** A boolean, an enum, or a sealed type with a sample of each class. */
  record Choice(List<JsonNode> options) implements Form {}

  /** The forms that need no further description. */
  enum Free implements Form {
    TEXT,
    CHARACTER,
    LIST,
    OBJECT,
    /** A value with a syntax that is not known, which only other examples can replace. */
    OPAQUE
  }

  /** Goes by the declared type where the value is written as solvi would write it. */
  static Form of(JavaType type, JsonNode value) {
    Class<?> raw = Types.boxed(type.getRawClass());
    boolean declared = raw != Object.class && !JsonNode.class.isAssignableFrom(raw);
    Axis axis = Axis.of(declared ? raw : Object.class, value);
    if (axis != null) {
      return axis;
    } else if (raw == Boolean.class || value.isBoolean()) {
      return new Choice(List.of(BooleanNode.FALSE, BooleanNode.TRUE));
    } else if (raw.isEnum()) {
      return new Choice(
          Arrays.stream(raw.getEnumConstants())
              .map(
                  constant ->
                      JsonReader.parse(JsonWriter.compact(Binder.standard().write(constant))))
              .toList());
    } else if (value.has(Agreement.VARIANT) && raw.isSealed()) {
      return new Choice(Input.permitted(raw).stream().map(Form::sampleOfAVariant).toList());
    } else if (value.isContainerNode()) {
      return value.isArray() ? Free.LIST : Free.OBJECT;
    } else if (raw == Character.class) {
      return Free.CHARACTER;
    }
    return value.isTextual() && (!declared || CharSequence.class.isAssignableFrom(raw))
        ? Free.TEXT
        : Free.OPAQUE;
  }

  private static JsonNode sampleOfAVariant(Class<?> type) {
    return Json.object()
        .put(Agreement.VARIANT, type.getSimpleName())
        .setAll((ObjectNode) new Samples().of(Shape.inputs(Types.of(type))));
  }
}
