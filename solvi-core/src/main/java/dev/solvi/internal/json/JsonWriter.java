package dev.solvi.internal.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Writes JSON so that parsing and writing it again gives identical text.
 *
 * <p>Hashes are taken over this text, so it is not left to Jackson, whose escapes and number
 * formats vary with the version that the application happens to have.
 */
public final class JsonWriter {
  private static final HexFormat HEX = HexFormat.of();
  private static final int BRIEF = 120;

  private JsonWriter() {}

  /** Returns compact JSON with the keys in their own order. */
  public static String compact(JsonNode value) {
    return append(new StringBuilder(), value, false).toString();
  }

  /** Returns compact JSON with sorted keys: equal values have equal canonical texts. */
  public static String canonical(JsonNode value) {
    return append(new StringBuilder(), value, true).toString();
  }

  /** Returns one line of JSON as people write it, with a space after each colon and comma. */
  public static String spaced(JsonNode value) {
    if (!value.isContainerNode()) {
      return compact(value);
    }
    String items = String.join(", ", items(value, JsonWriter::spaced));
    return value.isArray() ? "[" + items + "]" : "{" + items + "}";
  }

  /**
   * Returns an array's elements, or an object's members with their keys, as the writer spells them.
   */
  static List<String> items(JsonNode container, Function<JsonNode, String> writer) {
    var items = new ArrayList<String>(container.size());
    if (container.isArray()) {
      container.forEach(element -> items.add(writer.apply(element)));
    }
    for (Map.Entry<String, JsonNode> member : Json.members(container)) {
      items.add(key(member.getKey()) + writer.apply(member.getValue()));
    }
    return items;
  }

  static String key(String name) {
    return quote(new StringBuilder(), name) + ": ";
  }

  /** Returns compact JSON for a message, cut short if it is long. */
  public static String brief(JsonNode value) {
    String text = compact(value);
    return text.length() <= BRIEF
        ? text
        : text.substring(0, BRIEF) + "... (" + text.length() + " characters)";
  }

  /** Appends compact JSON, canonical if {@code sorted}. */
  public static StringBuilder append(StringBuilder out, JsonNode value, boolean sorted) {
    return switch (value.getNodeType()) {
      case OBJECT -> object(out, value, sorted);
      case ARRAY -> array(out, value, sorted);
      case NUMBER -> number(out, value);
      case BOOLEAN -> out.append(value.booleanValue());
      case NULL, MISSING -> out.append("null");
      default -> quote(out, value.asText());
    };
  }

  /** Appends a JSON string. Surrogates are escaped, so a lone one survives UTF-8. */
  public static StringBuilder quote(StringBuilder out, String text) {
    out.append('"');
    int copied = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || c == '"' || c == '\\' || Character.isSurrogate(c)) {
        out.append(text, copied, i).append('\\');
        copied = i + 1;
        switch (c) {
          case '"', '\\' -> out.append(c);
          case '\n' -> out.append('n');
          default -> out.append('u').append(HEX.toHexDigits(c));
        }
      }
    }
    return (copied == 0 ? out.append(text) : out.append(text, copied, text.length())).append('"');
  }

  /** Appends an array of strings. */
  public static StringBuilder texts(StringBuilder out, List<String> texts) {
    out.append('[');
    for (int i = 0; i < texts.size(); i++) {
      quote(i == 0 ? out : out.append(','), texts.get(i));
    }
    return out.append(']');
  }

  private static StringBuilder object(StringBuilder out, JsonNode object, boolean sorted) {
    out.append('{');
    int start = out.length();
    for (Map.Entry<String, JsonNode> member : sorted ? byKey(object) : Json.members(object)) {
      quote(out.length() == start ? out : out.append(','), member.getKey()).append(':');
      append(out, member.getValue(), sorted);
    }
    return out.append('}');
  }

  private static List<Map.Entry<String, JsonNode>> byKey(JsonNode object) {
    var members = new ArrayList<Map.Entry<String, JsonNode>>(object.size());
    Json.members(object).forEach(members::add);
    members.sort(Map.Entry.comparingByKey());
    return members;
  }

  private static StringBuilder array(StringBuilder out, JsonNode array, boolean sorted) {
    out.append('[');
    for (int i = 0; i < array.size(); i++) {
      append(i == 0 ? out : out.append(','), array.get(i), sorted);
    }
    return out.append(']');
  }

  private static StringBuilder number(StringBuilder out, JsonNode number) {
    if (number.isInt() || number.isLong()) {
      return out.append(number.longValue());
    }
    String text = number.asText();
    if (!Json.isFinite(number)) {
      return quote(out, text);
    }
    // A double is read back as a decimal, which spells 1.0E10 and 1.0E-4 in its own way.
    return out.append(
        number.isDouble() && text.indexOf('E') >= 0 ? new BigDecimal(text).toString() : text);
  }
}
