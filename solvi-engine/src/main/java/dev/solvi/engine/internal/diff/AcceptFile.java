package dev.solvi.engine.internal.diff;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonException;
import dev.solvi.internal.json.JsonLayout;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.text.TextFiles;
import java.io.CharConversionException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The file in which a module keeps the changes that it has accepted. */
final class AcceptFile {
  static final String NAME = "solvi-accepted.json";
  private static final int VERSION = 1;

  private final Path file;
  private final String shown;

  AcceptFile(ModuleLayout layout) {
    this.file = layout.base().resolve(NAME);
    this.shown = layout.onConsole(file);
  }

  /** Returns the entries in a map that may be changed; none if there is no file. */
  Map<Acceptance.Key, Acceptance> read() throws IOException {
    if (!Files.exists(file)) {
      return new LinkedHashMap<>();
    }
    try (JsonParser parser = JsonReader.FACTORY.createParser(file.toFile())) {
      return read(parser, shown);
    } catch (CharConversionException e) {
      throw new GoalException(shown + ":1: the file is not UTF-8 or UTF-16; save it as UTF-8");
    }
  }

  private static Map<Acceptance.Key, Acceptance> read(JsonParser parser, String path) {
    var entries = new LinkedHashMap<Acceptance.Key, Acceptance>();
    try {
      require(
          parser.nextToken() == JsonToken.START_OBJECT,
          "the file must be an object with \"version\" and \"accepted\"");
      for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
        boolean list = parser.nextToken() == JsonToken.START_ARRAY;
        if (key.equals("version")) {
          require(
              parser.getValueAsInt() == VERSION,
              "the file has format version "
                  + parser.getText()
                  + ", and this solvi reads version "
                  + VERSION);
          continue;
        }
        require(
            key.equals("accepted") && list,
            "expected \"version\", or \"accepted\" with a list, not \"" + key + "\"");
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          Acceptance entry = Acceptance.parse(JsonReader.read(parser));
          require(
              entries.put(entry.key(), entry) == null, "an earlier entry is for the same change");
        }
      }
      require(parser.nextToken() == null, "more text follows the end of the JSON");
      return entries;
    } catch (IOException | IllegalArgumentException e) {
      String why =
          e instanceof IOException syntax
              ? JsonException.of(syntax, 0).getMessage()
              : e.getMessage();
      throw new GoalException(path + ":" + parser.currentLocation().getLineNr() + ": " + why);
    }
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new IllegalArgumentException(otherwise);
    }
  }

  void write(Collection<Acceptance> entries) throws IOException {
    List<? extends JsonNode> sorted =
        entries.stream().map(Acceptance::toJson).sorted(comparing(JsonWriter::spaced)).toList();
    String text = JsonLayout.rows(Json.object().put("version", VERSION), "accepted", sorted);
    TextFiles.replace(file, text.getBytes(UTF_8));
  }
}
