package dev.solvi.engine.internal.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.engine.internal.page.HtmlTemplate;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonException;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.text.Ellipsis;
import dev.solvi.internal.text.TextFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * Reads as much of a result file as a page can hold, as a stream. Each list has an allowance of
 * bytes, and its items that need attention have one of their own, so that the last of 100,000 cases
 * is shown if it is the one that fails. Beside a list, {@code omitted} counts what did not fit, and
 * {@code statuses} counts all items by their status.
 */
final class HtmlReportExcerpt {
  /** Kilobytes, by the list's key. Together with the sources they keep a page under 5 MB. */
  private static final Map<String, Integer> ALLOWANCES =
      Map.ofEntries(
          Map.entry("cases", 200),
          Map.entry("files", 60),
          Map.entry("explanations", 450),
          Map.entry("findings", 100),
          Map.entry("groups", 300),
          Map.entry("decisions", 200),
          Map.entry("tables", 150),
          Map.entry("answers", 60),
          Map.entry("segments", 60),
          Map.entry("catalogs", 100),
          Map.entry("mutants", 280),
          Map.entry("regions", 450),
          Map.entry("changes", 250),
          Map.entry("corpora", 40));

  /** What replaces the keys that hold values. It has allowances of its own. */
  static final String WITHOUT_VALUES = "withoutValues";

  private static final int OTHER_ALLOWANCE = 20;

  /** The lists whose items have long lists of their own. */
  private static final Set<String> NESTING = Set.of("files", "systems");

  private static final int MAX_TEXT = 1000;
  private static final int MAX_ITEMS = 300;
  private static final int MAX_VECTOR = 10_000;
  private static final int MAX_ITEM_BYTES = 100_000;

  private final JsonParser parser;
  private final Map<String, Long> spent = new HashMap<>();

  private HtmlReportExcerpt(JsonParser parser) {
    this.parser = parser;
  }

  /**
   * Reads a file that holds an object.
   *
   * @throws JsonException if it does not
   */
  static ObjectNode of(Path file) throws IOException {
    try (JsonParser parser = JsonReader.FACTORY.createParser(TextFiles.open(file, UTF_8))) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        throw new JsonException("no object", 1);
      }
      return new HtmlReportExcerpt(parser).object();
    }
  }

  /** Returns how many bytes a value takes in a page. */
  static int sizeOf(JsonNode value) {
    return HtmlTemplate.inert(JsonWriter.compact(value)).getBytes(UTF_8).length + 1;
  }

  private ObjectNode object() throws IOException {
    ObjectNode object = Json.object();
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      JsonToken token = parser.nextToken();
      if (token == JsonToken.START_ARRAY) {
        list(object, key);
      } else if (token == JsonToken.START_OBJECT && key.equals(WITHOUT_VALUES)) {
        object.set(key, new HtmlReportExcerpt(parser).object());
      } else {
        object.set(key, token == JsonToken.START_OBJECT ? object() : value(MAX_ITEMS));
      }
    }
    return object;
  }

  private void list(ObjectNode owner, String key) throws IOException {
    ArrayNode kept = owner.putArray(key);
    long allowance = 1000L * ALLOWANCES.getOrDefault(key, OTHER_ALLOWANCE);
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      long before = total();
      JsonNode item = item(key, spent.getOrDefault(key, 0L) >= allowance);
      if (item.path("status").isTextual()) {
        count(owner, "statuses", item.path("status").asText());
      }
      String account = needsAttention(item) ? key + "!" : key;
      boolean open = spent.getOrDefault(account, 0L) < allowance;
      // An item's own lists have been paid for from theirs.
      long size = open ? sizeOf(item) - (total() - before) : 0;
      if (open && size <= Math.min(allowance, MAX_ITEM_BYTES)) {
        kept.add(item);
        spent.merge(account, size, Long::sum);
      } else {
        count(owner, "omitted", key);
      }
    }
  }

  private JsonNode item(String list, boolean isFull) throws IOException {
    if (parser.currentToken() != JsonToken.START_OBJECT) {
      return value(MAX_ITEMS);
    }
    return NESTING.contains(list) ? object() : members(isFull);
  }

  private long total() {
    long total = 0;
    for (long bytes : spent.values()) {
      total += bytes;
    }
    return total;
  }

  /** Explanations are all worth reading, so they share one allowance. */
  private static boolean needsAttention(JsonNode item) {
    for (JsonNode theCase : item.path("cases")) {
      if (needsAttention(theCase)) {
        return true;
      }
    }
    String status = item.path("status").asText();
    return (!item.path("ok").asBoolean(true) && !item.has("tries"))
        || item.path("error").isTextual()
        || status.equals("survived")
        || status.equals("uncovered")
        || status.equals("stopped");
  }

  private static void count(ObjectNode owner, String tally, String name) {
    ObjectNode counts =
        owner.get(tally) instanceof ObjectNode known ? known : owner.putObject(tally);
    counts.put(name, counts.path(name).asLong() + 1);
  }

  /** Reads a value with its texts and lists cut to a length that a person might look at. */
  private JsonNode value(int maxItems) throws IOException {
    if (parser.currentToken() == JsonToken.START_OBJECT) {
      return members(false);
    }
    if (parser.currentToken() == JsonToken.START_ARRAY) {
      ArrayNode array = Json.array();
      long more = 0;
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        if (array.size() < maxItems) {
          array.add(value(MAX_ITEMS));
        } else {
          parser.skipChildren();
          more++;
        }
      }
      return more == 0 ? array : array.add("... and " + Text.number(more) + " more");
    }
    return parser.currentToken() == JsonToken.VALUE_STRING
        ? TextNode.valueOf(cut(parser.getText()))
        : JsonReader.read(parser);
  }

  /** Of an object that is only to be counted if it is ok, the parts after that are passed over. */
  private ObjectNode members(boolean countedIfOk) throws IOException {
    ObjectNode object = Json.object();
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      if (parser.nextToken().isStructStart() && countedIfOk && object.path("ok").booleanValue()) {
        parser.skipChildren();
        continue;
      }
      JsonNode value = value(key.equals("values") ? MAX_VECTOR : MAX_ITEMS);
      if (object.size() < MAX_ITEMS) {
        object.set(cut(key), value);
      } else {
        object.put("...", "and more");
      }
    }
    return object;
  }

  private static String cut(String text) {
    return Ellipsis.after(MAX_TEXT, text);
  }
}
