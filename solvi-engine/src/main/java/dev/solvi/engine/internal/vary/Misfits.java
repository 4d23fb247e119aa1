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

/** Values of the wrong type. */
final class Misfits {
  private static final List<JsonNode> SINGLE =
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
      Stream.concat(SINGLE.stream(), Stream.of(Json.object())).toList();

  private Misfits() {}

  /** In the place of an object, {@code {}} would fit, and leave out all its members at once. */
  static List<JsonNode> forSlot(InputSlot slot) {
    return slot.model().isObject() ? SINGLE : ALL;
  }
}
