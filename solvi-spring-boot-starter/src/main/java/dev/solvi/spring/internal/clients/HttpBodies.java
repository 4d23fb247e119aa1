package dev.solvi.spring.internal.clients;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonException;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.JsonWriter;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/** Turns a body into what a path can name, and back: JSON as a tree, and other text as it is. */
final class HttpBodies {
  private static final Pattern SCALAR =
      Pattern.compile("\"[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+\"|[^\\s,:{}\\[\\]]++");
  private static final Pattern CHARSET = Pattern.compile("(?i)charset=\"?([\\w.:-]+)");

  private HttpBodies() {}

  /** Returns null for bytes that are no text. */
  static @Nullable String text(byte[] bytes, String contentType) {
    try {
      return charset(contentType).newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      return null;
    }
  }

  /** Returns the tree of a JSON object or array, and any other text as it is. */
  static JsonNode tree(String text) {
    String start = text.stripLeading();
    try {
      return start.startsWith("{") || start.startsWith("[")
          ? JsonReader.parse(text)
          : TextNode.valueOf(text);
    } catch (JsonException e) {
      return TextNode.valueOf(text);
    }
  }

  /** Returns the white space of a JSON text, with {@code _} for each key and value; else null. */
  static @Nullable String layout(String json) {
    String layout = SCALAR.matcher(json).replaceAll("_");
    return layout.chars().anyMatch(Character::isWhitespace) ? layout : null;
  }

  /** Returns the bytes of a reply's body, in the layout that it had if that still fits. */
  static byte[] bytes(JsonNode reply, String contentType) {
    if (reply.has("base64")) {
      return Base64.getDecoder().decode(reply.get("base64").asText());
    }
    JsonNode body = reply.path("body");
    String text =
        body.isTextual() ? body.asText() : body.isMissingNode() ? "" : JsonWriter.compact(body);
    String layout = reply.path("layout").asText();
    if (!layout.isEmpty()
        && StringUtils.trimAllWhitespace(layout).equals(SCALAR.matcher(text).replaceAll("_"))) {
      Iterator<String> scalars = SCALAR.matcher(text).results().map(MatchResult::group).iterator();
      text = SCALAR.matcher(layout).replaceAll(gap -> Matcher.quoteReplacement(scalars.next()));
    }
    return text.getBytes(charset(contentType));
  }

  /** Returns the parameters of a query or a form. The function gives null to leave one out. */
  static ObjectNode parameters(
      @Nullable String encoded,
      java.util.function.BiFunction<String, String, @Nullable String> shown) {
    var byName = new TreeMap<String, List<String>>();
    for (String pair : StringUtils.tokenizeToStringArray(encoded, "&")) {
      String[] parts = pair.split("=", 2);
      String name = decoded(parts[0]);
      String value = shown.apply(name, parts.length == 1 ? "" : decoded(parts[1]));
      if (value != null) {
        byName.computeIfAbsent(name, key -> new ArrayList<>()).add(value);
      }
    }
    return object(byName);
  }

  /** Returns each name with its one value, or with the list of several. */
  static ObjectNode object(Map<String, List<String>> byName) {
    ObjectNode object = Json.object();
    byName.forEach(
        (name, values) ->
            object.set(
                name, values.size() == 1 ? TextNode.valueOf(values.get(0)) : Json.array(values)));
    return object;
  }

  static String decoded(String text) {
    try {
      return URLDecoder.decode(text, UTF_8);
    } catch (IllegalArgumentException e) {
      return text;
    }
  }

  static String contentType(Map<String, List<String>> headers) {
    for (Map.Entry<String, List<String>> header : headers.entrySet()) {
      if (header.getKey().equalsIgnoreCase("content-type") && !header.getValue().isEmpty()) {
        return header.getValue().get(0);
      }
    }
    return "";
  }

  private static Charset charset(String contentType) {
    if (!contentType.contains("=")) {
      return UTF_8;
    }
    Matcher named = CHARSET.matcher(contentType);
    try {
      return named.find() ? Charset.forName(named.group(1)) : UTF_8;
    } catch (IllegalArgumentException e) {
      return UTF_8;
    }
  }
}
