package dev.solvi.internal.json;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;

/** Breaks JSON into lines, for the files that people read, edit and commit. */
public final class JsonLayout {
  private static final String STEP = "  ";

  private JsonLayout() {}

  /** Returns a file with a header, and then a list that has an item to a line. */
  public static String rows(JsonNode header, String list, List<? extends JsonNode> items) {
    return file(header, list, items, JsonWriter::spaced);
  }

  /** Returns a file with a header, and then a list that has a member of an item to a line. */
  public static String blocks(JsonNode header, String list, List<? extends JsonNode> items) {
    return file(header, list, items, item -> spread(item, STEP + STEP, JsonWriter::spaced));
  }

  /** Returns a file that has a value to a line, at every depth. */
  public static String tree(JsonNode root) {
    return tree(root, "") + "\n";
  }

  private static String tree(JsonNode value, String indent) {
    return value.isEmpty() || (value.isArray() && value.get(0).isValueNode())
        ? JsonWriter.compact(value)
        : spread(value, indent, inner -> tree(inner, indent + STEP));
  }

  private static String file(
      JsonNode header,
      String list,
      List<? extends JsonNode> items,
      Function<JsonNode, String> writer) {
    var lines = new StringJoiner(",\n" + STEP, "{\n" + STEP, "\n}\n");
    JsonWriter.items(header, JsonWriter::spaced).forEach(lines::add);
    String body =
        items.stream().map(item -> "\n" + STEP + STEP + writer.apply(item)).collect(joining(","));
    return lines.add(JsonWriter.key(list) + "[" + body + "\n" + STEP + "]").toString();
  }

  private static String spread(
      JsonNode container, String indent, Function<JsonNode, String> writer) {
    String inner = "\n" + indent + STEP;
    String lines =
        inner + String.join("," + inner, JsonWriter.items(container, writer)) + "\n" + indent;
    return container.isArray() ? "[" + lines + "]" : "{" + lines + "}";
  }
}
