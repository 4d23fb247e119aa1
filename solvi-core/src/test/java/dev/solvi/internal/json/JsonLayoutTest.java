package dev.solvi.internal.json;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.junit.jupiter.api.Test;

class JsonLayoutTest {
  private static final JsonNode HEADER = Json.object().put("version", 1);
  private static final JsonNode ITEM =
      JsonReader.parse("{\"a\\\"\": {\"b\": [1, 2]}, \"c\": [{}]}");

  @Test
  void rowsTakeALineEach() {
    assertThat(JsonLayout.rows(HEADER, "rows", List.of(ITEM, HEADER)))
        .isEqualTo(
            """
            {
              "version": 1,
              "rows": [
                {"a\\"": {"b": [1, 2]}, "c": [{}]},
                {"version": 1}
              ]
            }
            """);
  }

  @Test
  void anEmptyListLeavesRoomForItsFirstItem() {
    assertThat(JsonLayout.rows(HEADER, "rows", List.of())).endsWith("\"rows\": [\n  ]\n}\n");
  }

  @Test
  void blocksTakeALineForEachMember() {
    assertThat(JsonLayout.blocks(HEADER, "cases", List.of(ITEM)))
        .isEqualTo(
            """
            {
              "version": 1,
              "cases": [
                {
                  "a\\"": {"b": [1, 2]},
                  "c": [{}]
                }
              ]
            }
            """);
  }

  @Test
  void aTreeKeepsOnlyListsOfPlainValuesOnOneLine() {
    assertThat(JsonLayout.tree(ITEM))
        .isEqualTo(
            """
            {
              "a\\"": {
                "b": [1,2]
              },
              "c": [
                {}
              ]
            }
            """);
  }
}
