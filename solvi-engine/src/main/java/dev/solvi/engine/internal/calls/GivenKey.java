package dev.solvi.engine.internal.calls;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonException;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.ValueMatcher;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A key of a method's {@code given}: {@code bureau.score} for any call of that name, and {@code
 * rates.of(EUR, USD)} for one with these arguments.
 *
 * @param arguments the first of them, each as JSON or a bare text; null for any
 */
public record GivenKey(String call, @Nullable JsonNode arguments) {
  private static final Pattern WITH_ARGUMENTS = Pattern.compile("(?s)([^(]*)\\((.*)\\)\\s*");

  public static GivenKey parse(String key) {
    Matcher parts = WITH_ARGUMENTS.matcher(key);
    return parts.matches()
        ? new GivenKey(parts.group(1).strip(), argumentsIn(parts.group(2)))
        : new GivenKey(key.strip(), null);
  }

  /** Whether a key of {@code given} is about a collaborator, and not an external fact's name. */
  public static boolean isOfACollaborator(String key) {
    return key.contains(".") || key.equals(GivenAnswers.WATCHED);
  }

  private static JsonNode argumentsIn(String text) {
    JsonNode all = json("[" + text + "]");
    if (all != null) {
      return all;
    }
    ArrayNode arguments = Json.array();
    for (String piece : text.split(",", -1)) {
      JsonNode value = json(piece);
      arguments.add(value != null ? value : arguments.textNode(piece.strip()));
    }
    return arguments;
  }

  private static @Nullable JsonNode json(String text) {
    try {
      return JsonReader.parse(text);
    } catch (JsonException e) {
      return null;
    }
  }

  /** Returns the name of the collaborator. */
  public String collaborator() {
    return call.substring(0, Math.max(0, call.lastIndexOf('.')));
  }

  /** Whether it is for a call with these arguments. Of an object it may name just some fields. */
  boolean takes(JsonNode actual) {
    boolean takes = arguments == null || arguments.size() <= actual.size();
    for (int i = 0; takes && arguments != null && i < arguments.size(); i++) {
      takes = describes(arguments.get(i), actual.get(i));
    }
    return takes;
  }

  private static boolean describes(JsonNode written, JsonNode actual) {
    if (!written.isObject() || !actual.isObject()) {
      return ValueMatcher.EXACT.agree(written, actual)
          || (written.isNumber() && written.asText().equals(actual.textValue()));
    }
    for (Map.Entry<String, JsonNode> member : Json.members(ValueMatcher.respelt(written, actual))) {
      if (!describes(member.getValue(), actual.path(member.getKey()))) {
        return false;
      }
    }
    return true;
  }

  /** Of the keys that take a call, the one that says most answers it. */
  int precision() {
    return arguments == null ? 0 : JsonWriter.compact(arguments).length();
  }

  @Override
  public String toString() {
    String list = arguments == null ? "" : JsonWriter.compact(arguments);
    return list.isEmpty() ? call : call + "(" + list.substring(1, list.length() - 1) + ")";
  }
}
