package dev.solvi.engine.internal.source.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.model.Flaw;
import dev.solvi.internal.json.JsonException;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.text.TextFiles;
import java.io.Closeable;
import java.io.EOFException;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * Walks through a JSON file with one value in memory at a time. It knows the line and the offset of
 * each, and refuses one past the limits before it has been read. Every fault of the text is a
 * {@link JsonException}.
 */
public final class JsonCursor implements Closeable {
  private final CheckedText text;
  private final JsonParser parser;
  private int keyLine = 1;
  private long keyStart;

  /** Takes what one entry of the file is called, as in "a case is larger than 16 MB". */
  public JsonCursor(Path file, String entry) throws IOException {
    try {
      this.text = new CheckedText(TextFiles.open(file, UTF_8), entry);
    } catch (ZipException | EOFException e) {
      throw new JsonException(TextFiles.DAMAGED, 1);
    }
    this.parser = JsonReader.FACTORY.createParser(text);
  }

  /** Moves to the outermost value. */
  public void begin() {
    require(next() != null, "the file is empty");
  }

  /** Refuses any text after the outermost value. */
  public void finish(String advice) {
    require(next() == null, "more text follows the end of the JSON" + advice);
  }

  public boolean atObject() {
    return parser.currentToken() == JsonToken.START_OBJECT;
  }

  public boolean atList() {
    return parser.currentToken() == JsonToken.START_ARRAY;
  }

  /** Moves to the value of an object's next key, and returns the key; null after the last. */
  public @Nullable String nextKey() {
    if (next() != JsonToken.FIELD_NAME) {
      return null;
    }
    String key = parsing(parser::currentName);
    keyLine = line();
    keyStart = start();
    next();
    return key;
  }

  /** Moves to a list's next entry, which has the limit on size to itself; false after the last. */
  public boolean nextEntry() {
    boolean more = next() != JsonToken.END_ARRAY;
    text.startEntry(line());
    return more;
  }

  public JsonNode value() {
    return parsing(() -> JsonReader.read(parser));
  }

  /** Passes over the current value, which may nest as deep as a value and so many levels more. */
  public void skip(int envelope) {
    int depth = 0;
    for (JsonToken token = parser.currentToken(); ; token = requireNonNull(next())) {
      if (token.isStructStart() && ++depth > JsonReader.MAX_DEPTH + envelope) {
        throw JsonReader.tooDeep(line());
      }
      depth -= token.isStructEnd() ? 1 : 0;
      if (depth == 0) {
        return;
      }
    }
  }

  /** Reads the current object. A member with a repeated key or too long a number is its flaw. */
  public JsonMembers members() {
    var members = new JsonMembers(line());
    JsonStreamContext object = parser.getParsingContext();
    members.endsAt(end());
    for (String key = nextKey(); key != null; key = nextKey()) {
      long start = start();
      try {
        members.add(key, keyLine, JsonReader.read(parser), new JsonMembers.Span(start, end()));
        members.endsAt(end());
      } catch (JsonException e) {
        members.note(key, keyLine);
        members.flaws().add(new Flaw(e.line(), e.getMessage()));
        while (!parser.getParsingContext().equals(object)) {
          next();
        }
      } catch (IOException e) {
        throw restated(e);
      }
    }
    return members;
  }

  public void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new JsonException(otherwise, Math.max(1, line()));
    }
  }

  /** Returns the line of the current value, counted from 1. */
  public int line() {
    return JsonReader.line(parser);
  }

  public int keyLine() {
    return keyLine;
  }

  /** Returns the offset of the latest key, in characters. */
  public long keyStart() {
    return keyStart;
  }

  /** Returns the offset of the current value, in characters. */
  public long start() {
    return parser.currentTokenLocation().getCharOffset();
  }

  /** Returns the offset after what has been read. */
  public long end() {
    return parser.currentLocation().getCharOffset();
  }

  private @Nullable JsonToken next() {
    try {
      return parser.nextToken();
    } catch (IOException e) {
      throw restated(e);
    }
  }

  private interface Parsing<T> {
    T run() throws IOException;
  }

  private <T> T parsing(Parsing<T> step) {
    try {
      return step.run();
    } catch (IOException e) {
      throw restated(e);
    }
  }

  private JsonException restated(IOException cause) {
    return cause instanceof Unreadable unreadable
        ? unreadable.why
        : cause instanceof ZipException || cause instanceof EOFException
            ? new JsonException(TextFiles.DAMAGED, 1)
            : JsonException.of(cause, parser.currentLocation().getLineNr());
  }

  @Override
  public void close() throws IOException {
    parser.close();
  }

  /** Carries a fault of the whole text out through the parser. */
  private static final class Unreadable extends IOException {
    final JsonException why;

    Unreadable(JsonException why) {
      this.why = why;
    }
  }

  /** Refuses an oversized entry, and bytes that stand for no text. */
  private static final class CheckedText extends FilterReader {
    /** Room for the rest of an entry beside its state, and for what the parser reads ahead. */
    private static final int SLACK = 64 << 10;

    private final String entry;
    private long inEntry;
    private int entryLine = 1;
    private int line = 1;

    CheckedText(Reader in, String entry) {
      super(in);
      this.entry = entry;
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
          throw new Unreadable(JsonException.wrongEncoding(line));
        }
      }
      inEntry += Math.max(count, 0);
      if (inEntry > JsonReader.MAX_BYTES + SLACK) {
        throw new Unreadable(
            new JsonException(
                entry
                    + " is larger than "
                    + (JsonReader.MAX_BYTES >> 20)
                    + " MB, which is the limit",
                entryLine));
      }
      return count;
    }
  }
}
