package dev.solvi.internal.json;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;

class StrictJsonParserTest {
  private static final int DEPTH = JsonReader.MAX_DEPTH;
  private static final List<String> SCALARS =
      List.of(
          "true false null 0 -0 -0.0 -0.00 0.0 -0e0 1e5 1E+5 -1.50e-7 1e1001 1e99999999999 2147483647 2147483648 -2147483648 -2147483649 999999999999999999 9223372036854775807 9223372036854775808 0.30000000000000004 123456789012345678.5"
              .split(" ", -1));

  /** "Aa" and "BB" have one hash, and so do the two last, as bytes. */
  private static final List<String> IN_TEXTS =
      List.of(
          "Aa",
          "BB",
          "steps",
          "é",
          "\\n",
          "\\\\",
          "\\\"",
          "\\/",
          "\\b\\f\\r\\t",
          "\\u0041",
          "\\ud800",
          "ud800",
          "\ud800",
          "😀",
          " ",
          "ő",
          "?");

  private static final String DAMAGE = "{}[]\",:\\/#-+.eE019 \n\t\0tnő\uFEFF";

  private final Random random = new Random(1);

  @Test
  void givesWhatJacksonGivesOrNothing() {
    int parsed = 0;
    for (int i = 0; i < 30_000; i++) {
      String text = i % 2 == 0 ? object(3) : damaged(object(3));

      JsonNode whole = new StrictJsonParser(text, 0, 0).wholeObject();
      JsonNode head = new StrictJsonParser(text, 0, 0).objectUpTo("steps");

      if (whole != null) {
        parsed++;
        assertThat(exactly(whole))
            .as(text)
            .isEqualTo(exactly(JsonReader.parseWithJackson(text, 0)));
      }
      if (head != null) {
        assertThat(exactly(head))
            .as(text)
            .isEqualTo(exactly(JsonReader.parseUpTo(text, "steps", 0)));
      }
    }
    assertThat(parsed).isBetween(5_000, 25_000);
  }

  @Test
  void readsARecordUpToItsSteps() {
    JsonNode head =
        new StrictJsonParser("{\"a\":{\"steps\":[1.50]},\"steps\":[ unread", 0, 0)
            .objectUpTo("steps");

    assertThat(head).hasToString("{\"a\":{\"steps\":[1.50]}}");
  }

  @Test
  void givesUpJustBeyondTheDeepestNesting() {
    String deepest = "{\"a\":" + "[".repeat(DEPTH - 1) + "]".repeat(DEPTH - 1) + "}";

    assertThat((Object) new StrictJsonParser(deepest, 0, 0).wholeObject())
        .isEqualTo(JsonReader.parseWithJackson(deepest, 0));
    assertThat((Object) new StrictJsonParser("{\"b\":" + deepest + "}", 0, 0).wholeObject())
        .isNull();
  }

  /** Trees are equal whatever their order and scales. */
  private static String exactly(JsonNode tree) {
    var classes = new StringJoiner(" ", tree.getClass().getSimpleName() + "(", ")");
    tree.forEach(part -> classes.add(exactly(part)));
    return JsonWriter.compact(tree) + classes;
  }

  private String object(int depth) {
    var members = new StringJoiner("," + space(), "{" + space(), "}" + space());
    for (int i = random.nextInt(4); i > 0; i--) {
      members.add(
          (random.nextInt(8) == 0 ? "\"steps\"" : text())
              + space()
              + ":"
              + space()
              + value(depth - 1)
              + space());
    }
    return members.toString();
  }

  private String value(int depth) {
    return switch (random.nextInt(depth > 0 ? 7 : 4)) {
      case 0 -> SCALARS.get(random.nextInt(SCALARS.size()));
      case 1 -> Long.toString(random.nextLong() >> random.nextInt(64));
      case 2 -> (random.nextLong() >> random.nextInt(64)) + "." + random.nextInt(1000);
      case 3 -> text();
      case 4 -> object(depth);
      case 5 -> "[" + space() + "]";
      default -> "[" + value(depth - 1) + space() + "," + value(depth - 1) + "]";
    };
  }

  private String text() {
    var text = new StringJoiner("", "\"", "\"");
    for (int i = random.nextInt(3); i > 0; i--) {
      text.add(IN_TEXTS.get(random.nextInt(IN_TEXTS.size())));
    }
    return text.toString();
  }

  private String space() {
    return random.nextInt(8) == 0 ? " \t\r\n".substring(random.nextInt(4)) : "";
  }

  private String damaged(String text) {
    int at = random.nextInt(text.length());
    char other = DAMAGE.charAt(random.nextInt(DAMAGE.length()));
    return text.substring(0, at)
        + switch (random.nextInt(4)) {
          case 0 -> "";
          case 1 -> text.substring(at + 1);
          case 2 -> other + text.substring(at);
          default -> other + text.substring(at + 1);
        };
  }
}
