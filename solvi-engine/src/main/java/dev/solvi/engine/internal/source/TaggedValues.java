package dev.solvi.engine.internal.source;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.engine.internal.model.TimeSpellings;
import dev.solvi.internal.json.JsonReader;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The objects in which Mongo's extended JSON and the Python solvi wrap a single value, such as
 * {@code {"$numberDecimal": "4.50"}}.
 */
public final class TaggedValues {
  private static final Map<String, String> NOT_FINITE =
      Map.of("inf", "Infinity", "-inf", "-Infinity", "nan", "NaN");

  private TaggedValues() {}

  static boolean isTagged(JsonNode value) {
    return value.size() == 1 && value.isObject() && value.fieldNames().next().startsWith("$");
  }

  static boolean occurIn(JsonNode tree) {
    for (JsonNode child : tree) {
      if (child.isContainerNode() && (isTagged(child) || occurIn(child))) {
        return true;
      }
    }
    return false;
  }

  /** Returns what a wrapper holds, and any other value as it is. */
  public static JsonNode unwrapped(JsonNode value) {
    if (!isTagged(value)) {
      return value;
    }
    String tag = value.fieldNames().next();
    JsonNode inside = value.get(tag);
    JsonNode plain =
        switch (tag) {
          case "$numberInt", "$numberLong" ->
              inside.asText().matches("0|-?[1-9]\\d{0,18}")
                  ? JsonReader.parse(inside.asText())
                  : null;
          case "$numberDecimal", "$numberDouble", "$float" -> fraction(inside.asText());
          case "$oid", "$uuid" -> inside.isTextual() ? inside : null;
          case "$binary" -> binary(inside.path("base64"), inside.path("subType").asText());
          case "$date" -> {
            Object moment = TimeSpellings.read(value, Instant.class);
            yield moment == null ? null : TimeSpellings.spell(moment);
          }
          default -> null;
        };
    return requireNonNullElse(plain, value);
  }

  private static @Nullable JsonNode fraction(String text) {
    if (NOT_FINITE.containsKey(text) || NOT_FINITE.containsValue(text)) {
      return DoubleNode.valueOf(Double.parseDouble(NOT_FINITE.getOrDefault(text, text)));
    }
    BigDecimal number = JsonReader.decimal(text);
    return number == null ? null : DecimalNode.valueOf(number);
  }

  /** Subtype 3 is a UUID too, but its bytes' order depends on the driver. */
  private static @Nullable JsonNode binary(JsonNode base64, String subtype) {
    if (subtype.matches("0?4") && base64.asText().matches("[A-Za-z0-9+/]{22}==")) {
      ByteBuffer bytes = ByteBuffer.wrap(Base64.getDecoder().decode(base64.asText()));
      return TextNode.valueOf(new UUID(bytes.getLong(), bytes.getLong()).toString());
    }
    return subtype.matches("00?") && base64.isTextual() ? base64 : null;
  }
}
