package dev.solvi.internal.json;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.util.ArrayList;
import java.util.List;

/** An array that came from a {@code Set}, and so agrees with its elements in any order. */
@SuppressWarnings("unchecked") // ArrayNode's own deepCopy is
public final class SetNode extends ArrayNode {
  private SetNode(List<JsonNode> elements) {
    super(JsonNodeFactory.instance, elements);
  }

  /** Returns a set whose elements stand in the given order. */
  public static SetNode inOrder(List<JsonNode> elements) {
    return new SetNode(new ArrayList<>(elements));
  }

  /** Returns a set in an order that does not depend on hash codes. */
  public static SetNode sorted(List<JsonNode> elements) {
    var sorted = new ArrayList<>(elements);
    if (sorted.stream().allMatch(element -> ordinal(element) >= 0)) {
      sorted.sort(comparingInt(SetNode::ordinal).thenComparing(JsonWriter::canonical));
    } else if (sorted.stream().allMatch(Json::isFinite)) {
      sorted.sort(comparing(JsonNode::decimalValue).thenComparing(JsonWriter::canonical));
    } else {
      sorted.sort(comparing(JsonWriter::canonical));
    }
    return new SetNode(sorted);
  }

  @SuppressWarnings("EnumOrdinal") // the declared order is the order of the options
  private static int ordinal(JsonNode element) {
    return element instanceof TypedText text && text.source() instanceof Enum<?> constant
        ? constant.ordinal()
        : -1;
  }
}
