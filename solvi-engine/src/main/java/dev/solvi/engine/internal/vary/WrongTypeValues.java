package dev.solvi.engine.internal.vary;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.internal.json.Json;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;

/** Values for testing how code takes input of the wrong type. */
final class WrongTypeValues {
  private static final List<JsonNode> WITHOUT_OBJECT =
      List.of(
          TextNode.valueOf("text"),
          BooleanNode.TRUE,
          IntNode.valueOf(7),
          DecimalNode.valueOf(new BigDecimal("0.5")),
          DecimalNode.valueOf(new BigDecimal("1e308")),
          // As texts, which is how JSON carries them and how a case can be written.
          TextNode.valueOf("NaN"),
          TextNode.valueOf("Infinity"),
          TextNode.valueOf("-Infinity"),
          Json.array());

  static final List<JsonNode> ALL =
      Stream.concat(WITHOUT_OBJECT.stream(), Stream.of(Json.object())).toList();

  private WrongTypeValues() {}

  /** An object's slot does not get {@code {}}, which would be of the right type. */
  static List<JsonNode> forSlot(InputSlot slot) {
    return slot.basis().isObject() ? WITHOUT_OBJECT : ALL;
  }
}
