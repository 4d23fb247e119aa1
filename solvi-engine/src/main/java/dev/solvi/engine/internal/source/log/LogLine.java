package dev.solvi.engine.internal.source.log;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.engine.internal.model.TimeSpellings;
import dev.solvi.engine.internal.source.TaggedValues;
import dev.solvi.internal.json.Json;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The JSON of one line, in which a pointer goes on through texts that hold JSON. */
final class LogLine {
  private static final List<String> USUAL_TIMES =
      List.of("time", "timestamp", "@timestamp", "clock");

  /** Seconds since 1970 reach this in the year 5138, and milliseconds did in 1973. */
  private static final BigDecimal FIRST_MILLIS = new BigDecimal("1e11");

  /** The first time near a line's start. One without an offset tells nothing. */
  private static final Pattern STAMP =
      Pattern.compile(
          ".{0,80}?(\\d{4}-\\d\\d-\\d\\d[T ]\\d\\d:\\d\\d:\\d\\d(?:[.,]\\d{1,9})?"
              + "(Z| UTC| ?[+-]\\d\\d:?\\d\\d)?)");

  /** An object with the text before it. */
  private record Document(JsonNode object, String before) {}

  /** The line's own, and then those in its texts that pointers have led through. */
  private final List<Document> documents = new ArrayList<>(1);

  private final LineSorter sorter;

  LogLine(JsonNode object, String before, LineSorter sorter) {
    this.documents.add(new Document(object, before));
    this.sorter = sorter;
  }

  static boolean isAUsualTime(String key) {
    return USUAL_TIMES.contains(key);
  }

  JsonNode root() {
    return documents.get(0).object();
  }

  /** Returns the object that was logged: the line, or the innermost text that a pointer crossed. */
  JsonNode innermost() {
    return documents.get(documents.size() - 1).object();
  }

  /**
   * Returns the value at a pointer, or a missing node.
   *
   * @throws RowException if a text on the way holds damaged JSON
   */
  JsonNode at(List<String> keys) {
    JsonNode value = root();
    for (int i = 0; i < keys.size(); i++) {
      JsonNode parent = value;
      String key = keys.get(i);
      value =
          parent.isArray() && key.matches("\\d{1,9}")
              ? parent.path(Integer.parseInt(key))
              : parent.path(key);
      if (value.isTextual() && i + 1 < keys.size()) {
        value = inside(value.textValue(), keys.get(i + 1));
        if (value.isObject() && parent instanceof ObjectNode object) {
          object.set(key, value); // for the next pointer
        }
      }
    }
    // Loggers often hold a request's body as a string.
    if (value.isTextual() && JsonInText.startsAsAnObject(value.textValue())) {
      JsonInText json = JsonInText.of(value.textValue());
      if (json.objects().size() != 1 || !json.rest().isBlank()) {
        throw json.damage();
      }
      return json.objects().get(0);
    }
    return value;
  }

  private JsonNode inside(String text, String key) {
    JsonInText json = JsonInText.of(text);
    JsonNode object = sorter.theOnly(json, each -> each.has(key));
    if (object.isObject()) {
      documents.add(new Document(object, json.before()));
    }
    return object;
  }

  /** Returns the time under a usual key, or else a stamp before the JSON; innermost first. */
  @Nullable ZonedDateTime usualTime() {
    for (int i = documents.size() - 1; i >= 0; i--) {
      Document document = documents.get(i);
      for (String key : USUAL_TIMES) {
        if (document.object().hasNonNull(key)) {
          // The time of its shipping must not stand in for one that cannot be read.
          return timeIn(document.object().get(key));
        }
      }
      Matcher stamp = document.before().isEmpty() ? null : STAMP.matcher(document.before());
      ZonedDateTime time =
          stamp != null && stamp.lookingAt() && stamp.group(2) != null
              ? timeIn(TextNode.valueOf(stamp.group(1).replace(',', '.')))
              : null;
      if (time != null) {
        return time;
      }
    }
    return null;
  }

  /** Returns null for a value that is no time with an offset. */
  static @Nullable ZonedDateTime timeIn(JsonNode written) {
    JsonNode value = TaggedValues.unwrapped(written);
    if (value.path("epochSecond").isIntegralNumber()) { // as Log4j writes it
      value =
          DecimalNode.valueOf(
              value
                  .get("epochSecond")
                  .decimalValue()
                  .add(BigDecimal.valueOf(value.path("nanoOfSecond").asInt(), 9)));
    }
    if (Json.isFinite(value) && value.decimalValue().compareTo(FIRST_MILLIS) < 0) {
      value = DecimalNode.valueOf(value.decimalValue().setScale(9, RoundingMode.FLOOR));
    }
    return (ZonedDateTime) TimeSpellings.read(value, ZonedDateTime.class);
  }
}
