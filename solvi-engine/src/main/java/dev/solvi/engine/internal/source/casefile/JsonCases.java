package dev.solvi.engine.internal.source.casefile;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import dev.solvi.engine.internal.model.Flaw;
import dev.solvi.internal.json.JsonException;
import dev.solvi.internal.json.JsonReader;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The entries of a JSON case file, read as a stream. */
final class JsonCases implements CaseSource {
  private final JsonParser parser;
  private int line;

  JsonCases(Path file) throws IOException {
    parser = JsonReader.FACTORY.createParser(file.toFile());
  }

  @Override
  public @Nullable JsonMembers next() throws CaseFileException {
    try {
      if (line == 0) {
        seekTheList(parser);
      }
      JsonToken token = parser.nextToken();
      return token == null || token == JsonToken.END_ARRAY ? null : read();
    } catch (IOException e) {
      JsonException restated = JsonException.of(e, parser.currentLocation().getLineNr());
      throw new CaseFileException(restated.line(), restated.getMessage());
    }
  }

  @Override
  public int line() {
    return line;
  }

  /** Moves a fresh parser to the start of the list of cases. */
  static void seekTheList(JsonParser parser) throws IOException {
    if (parser.nextToken() == JsonToken.START_OBJECT) {
      while (parser.nextToken() == JsonToken.FIELD_NAME
          && !parser.currentName().equals(CaseFileHeader.CASES)) {
        parser.nextToken();
        parser.skipChildren();
      }
      parser.nextToken();
    }
  }

  private JsonMembers read() throws IOException {
    line = JsonReader.line(parser);
    var members = new JsonMembers(line);
    if (parser.currentToken() == JsonToken.START_OBJECT) {
      readMembers(members);
    } else {
      parser.skipChildren();
      members.flaw("", "a case is an object with \"state\" and \"expected\"");
    }
    return members;
  }

  private void readMembers(JsonMembers members) throws IOException {
    JsonStreamContext theCase = parser.getParsingContext();
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String key = parser.currentName();
      int keyLine = JsonReader.line(parser);
      parser.nextToken();
      try {
        members.add(key, keyLine, JsonReader.read(parser));
      } catch (JsonException e) {
        members.note(key, keyLine);
        members.flaws().add(new Flaw(e.line(), e.getMessage()));
        while (!parser.getParsingContext().equals(theCase)) {
          parser.nextToken();
        }
      }
    }
  }

  @Override
  public void close() throws IOException {
    parser.close();
  }
}
