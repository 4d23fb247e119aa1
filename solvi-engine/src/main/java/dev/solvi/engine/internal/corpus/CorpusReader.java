package dev.solvi.engine.internal.corpus;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.source.casefile.CaseFileException;
import dev.solvi.engine.internal.source.casefile.CorpusHeader;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonException;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.text.TextFiles;
import java.io.EOFException;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** Walks through a corpus file with one row in memory at a time. */
final class CorpusReader {
  private final CheckedReader source;
  private final JsonParser parser;
  private final CorpusHeader.Builder header = new CorpusHeader.Builder();
  private final List<CorpusEntry> perturbations = new ArrayList<>();
  private long endOfEntries;
  private long endOfRows;
  private int rows;
  private CorpusEntry.Span fields = new CorpusEntry.Span(0, 0);

  private CorpusReader(CheckedReader source, JsonParser parser) {
    this.source = source;
    this.parser = parser;
  }

  /** Without a visitor, the rows are only counted. */
  static CorpusFile read(Path file, CorpusFile.@Nullable Visitor visitor)
      throws CaseFileException, IOException {
    try (var source = new CheckedReader(open(file));
        JsonParser parser = JsonReader.FACTORY.createParser(source)) {
      try {
        return new CorpusReader(source, parser).read(file, Optional.ofNullable(visitor));
      } catch (JsonProcessingException e) {
        JsonException restated = JsonException.of(e, parser.currentLocation().getLineNr());
        throw new CaseFileException(restated.line(), restated.getMessage());
      } catch (JsonException e) {
        throw new CaseFileException(e.line(), e.getMessage());
      }
    } catch (ZipException | EOFException e) {
      throw new CaseFileException(1, TextFiles.DAMAGED);
    }
  }

  private static Reader open(Path file) throws CaseFileException, IOException {
    try {
      return TextFiles.open(file, UTF_8);
    } catch (NoSuchFileException e) {
      throw new CaseFileException(1, "the file cannot be read: it does not exist");
    } catch (AccessDeniedException e) {
      throw new CaseFileException(1, "the file cannot be read: permission denied");
    }
  }

  private CorpusFile read(Path file, Optional<CorpusFile.Visitor> visitor)
      throws CaseFileException, IOException {
    JsonToken first = parser.nextToken();
    require(first != null, "the file is empty");
    require(first == JsonToken.START_OBJECT, "a corpus is an object with a subject and \"rows\"");
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String key = parser.currentName();
      int line = JsonReader.line(parser);
      if (key.equals(CorpusHeader.ROWS) && fields.end() == 0) {
        fields = new CorpusEntry.Span(start(), start());
      }
      parser.nextToken();
      long start = start();
      JsonNode value = member(key, visitor);
      header.add(key, line, value);
      if (key.equals("version")) {
        requireOurVersion(line, value);
      }
      if (key.equals("fields")) {
        fields = new CorpusEntry.Span(start, end());
      }
    }
    require(parser.nextToken() == null, "more text follows the end of the JSON");
    return new CorpusFile(file, header.build(), perturbations, rows, endOfRows, fields);
  }

  /** Does not wait for the rest of the header, since a later format may have other rows. */
  private static void requireOurVersion(int line, @Nullable JsonNode version)
      throws CaseFileException {
    var alone = new CorpusHeader.Builder();
    alone.add("version", line, version);
    alone.add(CorpusHeader.ROWS, line, null);
    alone.build();
  }

  private @Nullable JsonNode member(String key, Optional<CorpusFile.Visitor> visitor)
      throws CaseFileException, IOException {
    if (key.equals(CorpusHeader.ROWS)) {
      rows = list(key, visitor);
      endOfRows = endOfEntries;
    } else if (key.equals(CorpusHeader.PERTURBATIONS)) {
      list(key, Optional.of(perturbations::add));
    } else if (CorpusHeader.Builder.knows(key)) {
      return JsonReader.read(parser);
    } else {
      parser.skipChildren();
    }
    return null;
  }

  private int list(String key, Optional<CorpusFile.Visitor> visitor)
      throws CaseFileException, IOException {
    require(parser.currentToken() == JsonToken.START_ARRAY, "\"" + key + "\" must be a list");
    String notAnObject = "each of the \"" + key + "\" must be an object";
    int count = 0;
    for (endOfEntries = start() + 1; parser.nextToken() != JsonToken.END_ARRAY; count++) {
      source.startEntry(JsonReader.line(parser));
      require(parser.currentToken() == JsonToken.START_OBJECT, notAnObject);
      if (visitor.isPresent()) {
        visitor.get().visit(entry());
      } else {
        skip();
      }
      endOfEntries = end();
    }
    return count;
  }

  private void skip() throws IOException {
    for (int depth = 1; depth > 0; ) {
      JsonToken token = parser.nextToken();
      depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
      if (depth > JsonReader.MAX_DEPTH + 1) {
        throw JsonReader.tooDeep(JsonReader.line(parser));
      }
    }
  }

  private CorpusEntry entry() throws CaseFileException, IOException {
    int line = JsonReader.line(parser);
    ObjectNode value = Json.object();
    var spans = new HashMap<String, CorpusEntry.Span>();
    long tail = end();
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String key = parser.currentName();
      if (value.has(key)) {
        throw new CaseFileException(
            JsonReader.line(parser), "the key \"" + key + "\" appears twice");
      }
      parser.nextToken();
      long start = start();
      value.set(key, JsonReader.read(parser));
      tail = end();
      spans.put(key, new CorpusEntry.Span(start, tail));
    }
    return new CorpusEntry(line, value, tail, spans);
  }

  private long start() {
    return parser.currentTokenLocation().getCharOffset();
  }

  private long end() {
    return parser.currentLocation().getCharOffset();
  }

  private void require(boolean holds, String otherwise) throws CaseFileException {
    if (!holds) {
      throw new CaseFileException(JsonReader.line(parser), otherwise);
    }
  }

  /** Refuses an oversized entry before it is in memory, and bytes that stand for no text. */
  private static final class CheckedReader extends FilterReader {
    /** Room for the rest of a row, and for what the parser reads ahead. */
    private static final int SLACK = 64 << 10;

    private long inEntry;
    private int entryLine = 1;
    private int line = 1;

    CheckedReader(Reader in) {
      super(in);
    }

    void startEntry(int at) {
      inEntry = 0;
      entryLine = at;
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
      int count = super.read(buffer, offset, length);
      for (int i = offset; i < offset + count; i++) {
        line += buffer[i] == '\n' ? 1 : 0;
        if (buffer[i] == TextFiles.UNDECODABLE) {
          throw JsonException.wrongEncoding(line);
        }
      }
      inEntry += Math.max(count, 0);
      if (inEntry > JsonReader.MAX_BYTES + SLACK) {
        throw new JsonException(
            "a row is larger than " + (JsonReader.MAX_BYTES >> 20) + " MB, which is the limit",
            entryLine);
      }
      return count;
    }
  }
}
