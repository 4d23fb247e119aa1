package dev.solvi.engine.internal.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.internal.json.JsonReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SourceListingsTest {
  @TempDir Path root;

  private ObjectNode listed(String json) throws IOException {
    for (String folder : List.of("eu", "us")) {
      Files.writeString(
          Files.createDirectories(root.resolve(folder)).resolve("Fee.java"), "a\n  b\n");
    }
    var section = (ObjectNode) json(json);
    new SourceListings(List.of(root)).addTo(section);
    return section;
  }

  private static JsonNode json(String text) {
    return JsonReader.parse(text.replace('\'', '"'));
  }

  @Test
  void aStepIsListedFromItsOwnFileEvenIfAnotherHasTheSameName() throws IOException {
    String path = "[['both', 'Fee.java:2  b', 'us/Fee.java', 2], ['fold', '3 steps']]";
    ObjectNode section = listed("{'explanations': [{'path': " + path + "}]}");

    assertThat(section.at("/explanations/0/path")).isEqualTo(json(path));
    assertThat(section.get("listings")).isEqualTo(json("{'us/Fee.java': {'1': 'a', '2': '  b'}}"));
  }

  @Test
  void aLineThatHasChangedOrGoneIsNotListed() throws IOException {
    ObjectNode section =
        listed(
            "{'explanations': [{'path': [['both', 'Fee.java:2  c', 'us/Fee.java', 2]], 'partsAt': ['Tax.java', 1]}], 'mutants': [{'file': 'eu/Fee.java', 'line': 1, 'source': 'c'}]}");

    assertThat(section.at("/explanations/0"))
        .isEqualTo(json("{'path': [['both', 'Fee.java:2  c']], 'partsAt': []}"));
    assertThat(section.at("/mutants/0").has("listing")).isFalse();
    assertThat(section.get("listings")).isEmpty();
  }
}
