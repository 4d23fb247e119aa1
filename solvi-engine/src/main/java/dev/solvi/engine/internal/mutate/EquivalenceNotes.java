package dev.solvi.engine.internal.mutate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonException;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.text.TextFiles;
import java.io.EOFException;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipException;

/** The committed reasons why some mutants change nothing that a case could see. */
final class EquivalenceNotes {
  private static final int VERSION = 1;
  private static final String LIST = "equivalent";
  private static final List<String> KEYS = List.of("id", "why", "change");

  /** One reason, at its line of the file. */
  record Note(int line, String id, String why) {}

  private final JsonParser parser;
  private final Map<String, Note> byId = new LinkedHashMap<>();

  private EquivalenceNotes(JsonParser parser) {
    this.parser = parser;
  }

  /** Returns the module's notes by their mutants' ids; none if it has no such file. */
  static Map<String, Note> read(ModuleLayout layout) throws IOException {
    Path file = layout.base().resolve(MutationResult.NOTES);
    if (!Files.exists(file)) {
      return Map.of();
    }
    try (Reader text = TextFiles.open(file, UTF_8);
        JsonParser parser = JsonReader.FACTORY.createParser(text)) {
      try {
        return new EquivalenceNotes(parser).all();
      } catch (JsonProcessingException e) {
        throw JsonException.of(e, parser.currentLocation().getLineNr());
      }
    } catch (JsonException e) {
      throw new GoalException(layout.onConsole(file) + ":" + e.line() + "  " + e.getMessage());
    } catch (ZipException | EOFException e) {
      throw new GoalException(layout.onConsole(file) + ":1  " + TextFiles.DAMAGED);
    }
  }

  private Map<String, Note> all() throws IOException {
    require(
        parser.nextToken() == JsonToken.START_OBJECT,
        "the file must be an object with \"version\" and \"" + LIST + "\"");
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      boolean list = parser.nextToken() == JsonToken.START_ARRAY;
      if (key.equals("version")) {
        JsonNode version = JsonReader.read(parser);
        require(
            version.asDouble() == VERSION,
            "the file has format version "
                + JsonWriter.brief(version)
                + ", and this solvi reads version "
                + VERSION);
        continue;
      }
      require(
          key.equals(LIST) && list,
          "expected \"version\", or \"" + LIST + "\" with a list, not \"" + key + "\"");
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        add(JsonReader.line(parser), JsonReader.read(parser));
      }
    }
    require(parser.nextToken() == null, "more text follows the end of the JSON");
    return byId;
  }

  private void add(int line, JsonNode note) {
    for (String key : Json.keys(note)) {
      if (!KEYS.contains(key)) {
        throw new JsonException("unknown key \"" + key + "\"" + Names.advice(key, KEYS), line);
      }
    }
    String id = requireNonNullElse(note.path("id").textValue(), "").strip();
    String why = requireNonNullElse(note.path("why").textValue(), "").strip();
    if (id.isEmpty()) {
      throw new JsonException("a note is an object with the mutant's \"id\", and \"why\"", line);
    }
    if (why.equals(Example.PLACEHOLDER) || why.codePoints().noneMatch(Character::isLetter)) {
      throw new JsonException(
          "say in \"why\" why no case can tell this mutant from the code", line);
    }
    Note first = byId.putIfAbsent(id, new Note(line, id, why));
    if (first != null) {
      throw new JsonException("the note at line " + first.line() + " has this id too", line);
    }
  }

  private void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new JsonException(otherwise, JsonReader.line(parser));
    }
  }
}
