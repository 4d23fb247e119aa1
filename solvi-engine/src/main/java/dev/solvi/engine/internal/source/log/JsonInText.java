package dev.solvi.engine.internal.source.log;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.internal.json.JsonException;
import dev.solvi.internal.json.JsonReader;
import java.io.CharArrayReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The JSON objects in a text, such as a line with a time stamp before its JSON.
 *
 * @param before the text up to the first of them
 * @param rest all the text that is no part of them
 * @param problem why something that starts as an object is not among them
 * @param isCutOff whether an object's start or end is missing, or the text starts with a broken one
 */
record JsonInText(
    List<JsonNode> objects,
    String before,
    String rest,
    @Nullable JsonException problem,
    boolean isCutOff) {

  /** Levels that a log may have above the state. */
  private static final int ENVELOPE = 8;

  /** Tells JSON from the text of a Java map, and takes in an object that is cut off at once. */
  private static final Pattern START =
      Pattern.compile("\\{\\s*+(?:\"|/[*/])|^\\s*+\\{\\s*+(?:\\}|$)");

  private static final Pattern TEXT_OR_NOT_FINITE =
      Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"?|(?<!\\w)(NaN|-?Infinity)(?=\\s*+[,\\]}])");

  static boolean startsAsAnObject(String text) {
    return text.startsWith("{\"")
        || (text.startsWith("{") && START.matcher(text).lookingAt() && text.length() > 2);
  }

  static JsonInText of(String text) {
    int start = text.startsWith("{\"") ? 0 : startIn(text);
    if (start < 0) {
      return new JsonInText(List.of(), text, text, null, text.contains("\":") && balance(text) < 0);
    }
    String before = text.substring(0, start);
    try {
      JsonNode only = JsonReader.parse(text.substring(start), ENVELOPE);
      return new JsonInText(List.of(only), before, before, null, balance(before) < 0);
    } catch (JsonException e) {
      String json = withTaggedNumbers(text.substring(start));
      return oneByOne(before + json, before);
    }
  }

  private static int startIn(String text) {
    Matcher starts = START.matcher(text);
    return starts.find() ? starts.start() : -1;
  }

  /** Python and some Java loggers write NaN and Infinity bare, although that is no JSON. */
  private static String withTaggedNumbers(String json) {
    return !json.contains("NaN") && !json.contains("Infinity")
        ? json
        : TEXT_OR_NOT_FINITE
            .matcher(json)
            .replaceAll(found -> found.group(1) == null ? "$0" : "{\"\\$numberDouble\":\"$1\"}");
  }

  private static JsonInText oneByOne(String text, String before) {
    Matcher starts = START.matcher(text);
    var objects = new ArrayList<JsonNode>();
    var rest = new StringBuilder();
    char[] chars = text.toCharArray();
    JsonException problem = null;
    int end = 0;
    while (end < text.length() && starts.find(end)) {
      int start = starts.start();
      rest.append(text, end, start);
      int length = lengthAt(chars, start);
      end = length < 0 ? text.length() : start + length;
      String object = text.substring(start, end);
      try {
        objects.add(JsonReader.parse(object, ENVELOPE));
      } catch (JsonException e) {
        problem = e;
        rest.append(object);
        if (length < 0 && (text.substring(0, start).isBlank() || balance(object) > 0)) {
          return new JsonInText(objects, before, rest.toString(), e, true);
        }
      }
    }
    String others = rest.append(text, end, text.length()).toString();
    return new JsonInText(objects, before, others, problem, balance(others) < 0);
  }

  /** Returns the length of the object that starts at a place, or -1 if its syntax is wrong. */
  private static int lengthAt(char[] text, int start) {
    try (JsonParser parser =
        JsonReader.FACTORY.createParser(new CharArrayReader(text, start, text.length - start))) {
      parser.nextToken();
      parser.skipChildren();
      int length = (int) parser.currentLocation().getCharOffset();
      return length > 0 && length <= text.length - start ? length : -1;
    } catch (IOException e) {
      return -1;
    }
  }

  /** Returns how many more braces open than close. */
  static long balance(String text) {
    long open = 0;
    for (int i = 0; i < text.length(); i++) {
      open += text.charAt(i) == '{' ? 1 : text.charAt(i) == '}' ? -1 : 0;
    }
    return open;
  }

  /** Returns the error for a decision that this text has damaged. */
  RowException damage() {
    return problem != null && problem.isAboutALimit()
        ? new RowException(problem.getMessage())
        : new RowException(
            "the line is cut off, or not one JSON value with distinct keys",
            problem == null ? "" : problem.getMessage());
  }
}
