package dev.solvi.engine.internal.casefile;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import dev.solvi.internal.json.JsonException;
import dev.solvi.internal.json.JsonReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads the cases of a file that has passed its {@link Survey}, one at a time. A badly written case
 * comes with its flaws and does not stop the rest.
 */
public final class CaseReader implements AutoCloseable {
  private final JsonParser parser;
  private final Header header;
  private final Map<String, Integer> lineByName = new HashMap<>();
  private int index;

  public CaseReader(Path file, Header header) throws CaseFileException {
    this.header = header;
    try {
      parser = JsonReader.FACTORY.createParser(file.toFile());
    } catch (IOException e) {
      throw Survey.unreadable(e);
    }
  }

  /** Returns the next case, or null after the last. */
  public @Nullable Case next() throws CaseFileException {
    try {
      if (index == 0) {
        seekTheList(parser);
      }
      JsonToken token = parser.nextToken();
      return token == null || token == JsonToken.END_ARRAY ? null : read(index++);
    } catch (IOException e) {
      JsonException restated = JsonException.of(e, parser.currentLocation().getLineNr());
      throw new CaseFileException(restated.line(), restated.getMessage());
    }
  }

  /** Moves a fresh parser to the start of the list of cases. */
  static void seekTheList(JsonParser parser) throws IOException {
    if (parser.nextToken() == JsonToken.START_OBJECT) {
      while (parser.nextToken() == JsonToken.FIELD_NAME
          && !parser.currentName().equals(Header.CASES)) {
        parser.nextToken();
        parser.skipChildren();
      }
      parser.nextToken();
    }
  }

  private Case read(int index) throws IOException {
    int line = JsonReader.line(parser);
    var members = new Members(line);
    if (parser.currentToken() == JsonToken.START_OBJECT) {
      readMembers(members);
    } else {
      parser.skipChildren();
      members.flaw("", "a case is an object with \"state\" and \"expected\"");
    }
    String written = members.find("name", Members::text);
    String name = written != null ? written : "case " + (index + 1);
    Integer first = lineByName.putIfAbsent(name, line);
    if (first != null) {
      members.flaw("name", "the case at line " + first + " has this name too");
      name += " (case " + (index + 1) + ")";
    }
    return Case.of(index, line, name, members, header);
  }

  private void readMembers(Members members) throws IOException {
    JsonStreamContext theCase = parser.getParsingContext();
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String key = parser.currentName();
      int line = JsonReader.line(parser);
      parser.nextToken();
      try {
        members.add(key, line, JsonReader.read(parser));
      } catch (JsonException e) {
        members.note(key, line);
        members.flaws().add(new Flaw(e.line(), e.getMessage()));
        while (!parser.getParsingContext().equals(theCase)) {
          parser.nextToken();
        }
      }
    }
  }

  @Override
  public void close() throws CaseFileException {
    try {
      parser.close();
    } catch (IOException e) {
      throw Survey.unreadable(e);
    }
  }
}
