package dev.solvi.dmn.internal.subject;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.dmn.internal.model.FeelTimes;
import dev.solvi.internal.json.Json;
import java.math.BigDecimal;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Turns an engine's values into JSON, alike for all engines. */
final class DmnAnswers {
  private DmnAnswers() {}

  static JsonNode of(@Nullable Object value) {
    if (value == null) {
      return NullNode.instance;
    } else if (value instanceof String text) {
      return TextNode.valueOf(text);
    } else if (value instanceof Boolean yes) {
      return BooleanNode.valueOf(yes);
    } else if (value instanceof Number number) {
      return number(number);
    } else if (value instanceof Map<?, ?> map) {
      // An engine's own order of keys may be that of a hash.
      var members = new TreeMap<String, JsonNode>();
      map.forEach((key, member) -> members.put(String.valueOf(key), of(member)));
      return Json.object().setAll(members);
    } else if (value instanceof Iterable<?> list) {
      ArrayNode array = Json.array();
      list.forEach(element -> array.add(of(element)));
      return array;
    }
    JsonNode time = FeelTimes.written(value);
    return time != null ? time : TextNode.valueOf(value.toString()); // a range, or a function
  }

  private static JsonNode number(Number number) {
    // Camunda's fractions are doubles, and are compared as those of any code.
    if ((number instanceof Double || number instanceof Float) && !isALargeAmount(number)) {
      return DoubleNode.valueOf(number.doubleValue());
    }
    BigDecimal exact = number instanceof BigDecimal own ? own : new BigDecimal(number.toString());
    return DecimalNode.valueOf(
        exact.scale() < 0 && exact.scale() > -40 ? exact.setScale(0) : exact);
  }

  /** Among doubles of this size, a cent would pass for noise. */
  private static boolean isALargeAmount(Number number) {
    double size = Math.abs(number.doubleValue());
    return size >= 1e6 && size < 1e13 && new BigDecimal(number.toString()).scale() <= 4;
  }
}
