package dev.solvi.engine.internal.source.python;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.Sha256;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A record as Python hashes it: JSON with sorted keys and no spaces. Numbers are copied as they are
 * written, since Java would print them otherwise.
 *
 * @param members each key's value in that form
 */
record PythonRecord(SortedMap<String, String> members) {
  static final int VERSION = 2;

  private static final JsonFactory FACTORY =
      new JsonFactoryBuilder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .build();
  private static final Comparator<String> BY_CODE_POINT =
      (a, b) -> Arrays.compare(a.codePoints().toArray(), b.codePoints().toArray());

  /** What a redaction leaves of a record. */
  private static final List<String> KEPT =
      List.of(
          ("v kind seq time prev init_hash catalog records flow producers models guards safeguards"
                  + " teach source of of_hash by note segment")
              .split(" ", -1));

  private static final List<String> NO_CONTENT = List.of("answers", "id", "hash", "redacted");

  /** Returns null for a text that is not one JSON object. */
  static @Nullable PythonRecord parse(String text) {
    try (JsonParser parser = FACTORY.createParser(text)) {
      SortedMap<String, String> members =
          parser.nextToken() == JsonToken.START_OBJECT ? members(parser, 0) : null;
      return members != null && parser.nextToken() == null ? new PythonRecord(members) : null;
    } catch (IOException e) {
      return null;
    }
  }

  private static SortedMap<String, String> members(JsonParser parser, int depth)
      throws IOException {
    var members = new TreeMap<String, String>(BY_CODE_POINT);
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String key = parser.currentName();
      parser.nextToken();
      members.put(key, value(parser, depth + 1));
    }
    return members;
  }

  private static String value(JsonParser parser, int depth) throws IOException {
    if (depth > 2 * JsonReader.MAX_DEPTH) {
      throw new IOException("nested too deep");
    } else if (parser.hasToken(JsonToken.START_OBJECT)) {
      return object(members(parser, depth));
    } else if (parser.hasToken(JsonToken.START_ARRAY)) {
      var elements = new StringJoiner(",", "[", "]");
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        elements.add(value(parser, depth + 1));
      }
      return elements.toString();
    }
    return parser.hasToken(JsonToken.VALUE_STRING) ? quoted(parser.getText()) : parser.getText();
  }

  private static String object(SortedMap<String, String> members) {
    var object = new StringJoiner(",", "{", "}");
    members.forEach((key, value) -> object.add(quoted(key) + ":" + value));
    return object.toString();
  }

  private static String quoted(String text) {
    var out = new StringBuilder(text.length() + 2).append('"');
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      int escape = "\"\\\n\r\t\b\f".indexOf(c);
      if (escape >= 0) {
        out.append('\\').append("\"\\nrtbf".charAt(escape));
      } else {
        out = c < ' ' ? out.append("\\u").append(HexFormat.of().toHexDigits(c)) : out.append(c);
      }
    }
    return out.append('"').toString();
  }

  /** Returns a plain word or a number without its quotes; an empty text if there is no such key. */
  String get(String key) {
    return members.getOrDefault(key, "").replace("\"", "");
  }

  /** Returns a whole number, or -1. */
  long number(String key) {
    return get(key).matches("\\d{1,18}") ? Long.parseLong(get(key)) : -1;
  }

  /** Returns an object inside it, which is empty if there is none. */
  PythonRecord inner(String key) {
    return requireNonNullElse(
        parse(members.getOrDefault(key, "")), new PythonRecord(new TreeMap<>()));
  }

  boolean isADecision() {
    return get("kind").isEmpty() || get("kind").equals("ask");
  }

  boolean isRedacted() {
    return !inner("redacted").members.isEmpty();
  }

  long version() {
    return Math.max(1, number("v"));
  }

  /** Whether its content gives its hash. Nothing can tell that of a redacted record of format 1. */
  boolean isIntact() {
    var content = new TreeMap<>(members);
    if (version() == 1) {
      content.keySet().removeAll(List.of("id", "hash"));
      return isRedacted() || Sha256.of(object(content)).equals(get("hash"));
    }
    var body = new TreeMap<>(members);
    body.keySet().retainAll(KEPT);
    content.keySet().removeAll(KEPT);
    content.keySet().removeAll(NO_CONTENT);
    Map<String, String> mark = inner("redacted").members;
    body.put("#answers", digest(mark.get("answers"), members.getOrDefault("answers", "null")));
    body.put("#content", digest(mark.get("content"), object(content)));
    return Sha256.of(object(body)).equals(get("hash"));
  }

  private static String digest(@Nullable String left, String value) {
    return left != null ? left : quoted(Sha256.of(value));
  }
}
