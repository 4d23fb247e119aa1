package dev.solvi.engine.internal.source.table;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonReader;
import java.util.function.Function;

/** Reads an array as PostgreSQL writes it, such as {@code {a,"b c",NULL}}. */
final class PostgresArray {
  private final String text;
  private final Function<String, JsonNode> element;
  private int at;

  private PostgresArray(String text, Function<String, JsonNode> element) {
    this.text = text;
    this.element = element;
  }

  /**
   * Returns the list.
   *
   * @param element reads an element that is not null
   * @throws CellException if the text is no such array
   */
  static JsonNode read(String text, Function<String, JsonNode> element) {
    var reader = new PostgresArray(text, element);
    JsonNode list = reader.list(0);
    if (reader.at < text.length()) {
      throw malformed();
    }
    return list;
  }

  private JsonNode list(int depth) {
    if (!take('{') || depth == JsonReader.MAX_DEPTH) {
      throw malformed();
    }
    ArrayNode list = Json.array();
    if (take('}')) {
      return list;
    }
    do {
      list.add(peek() == '{' ? list(depth + 1) : take('"') ? quoted() : bare());
    } while (take(','));
    if (!take('}')) {
      throw malformed();
    }
    return list;
  }

  private JsonNode quoted() {
    var value = new StringBuilder();
    for (char c = next(); c != '"'; c = next()) {
      value.append(c == '\\' ? next() : c);
    }
    return element.apply(value.toString());
  }

  private JsonNode bare() {
    int start = at;
    while (at < text.length() && ",{}\"".indexOf(text.charAt(at)) < 0) {
      at++;
    }
    String value = text.substring(start, at).strip();
    if (value.isEmpty()) {
      throw malformed();
    }
    return value.equalsIgnoreCase("NULL") ? NullNode.instance : element.apply(value);
  }

  private char next() {
    if (at == text.length()) {
      throw malformed();
    }
    return text.charAt(at++);
  }

  /** Returns the next character that is no space. */
  private char peek() {
    while (at < text.length() && text.charAt(at) == ' ') {
      at++;
    }
    return at < text.length() ? text.charAt(at) : '\0';
  }

  private boolean take(char wanted) {
    boolean there = peek() == wanted;
    at += there ? 1 : 0;
    return there;
  }

  private static CellException malformed() {
    return new CellException("is no list like [\"a\", \"b\"] or {a,b}");
  }
}
