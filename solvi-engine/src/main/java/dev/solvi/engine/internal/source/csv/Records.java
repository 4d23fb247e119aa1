package dev.solvi.engine.internal.source.csv;

import dev.solvi.engine.internal.source.RowException;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.text.Ellipsis;
import dev.solvi.internal.text.TextFiles;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a file at the line breaks outside quotes. Cutting before tokenising bounds a row's size,
 * keeps a bad row from stopping the parser, and leaves the costly part to other threads.
 */
final class Records implements Closeable {

  /**
   * The text of one row.
   *
   * @param flaw why it could not be cut, in which case the text is empty
   */
  record Raw(long line, long lastLine, String text, @Nullable String flaw) {
    RowException fault(String problem, String value) {
      String place = line == lastLine ? "line " + line : "lines " + line + " to " + lastLine;
      return new RowException(place + ": " + problem, Ellipsis.after(200, value));
    }
  }

  private enum State {
    CELL_START,
    BARE,
    QUOTED,
    AFTER_QUOTE
  }

  private final Reader reader;
  private final Dialect dialect;
  private char[] buffer = new char[64 << 10];
  private int position;
  private int limit;
  private long line = 1;
  private boolean afterReturn;
  private boolean ended;

  Records(Path file, Charset charset, Dialect dialect) throws IOException {
    this.reader = TextFiles.open(file, charset);
    this.dialect = dialect;
  }

  /**
   * Returns the next row that has more than separators, quotes and spaces, or null after the last.
   *
   * @throws RowException if it is too large
   */
  @Nullable Raw next() throws IOException {
    while (position < limit || !ended) {
      long start = line;
      try {
        Raw row = cut();
        if (row.flaw() != null || !isEmpty(row.text())) {
          return row;
        }
      } catch (EOFException | ZipException e) {
        ended = true;
        return new Raw(start, start, "", "the gzip data is cut off or damaged");
      }
    }
    return null;
  }

  private Raw cut() throws IOException {
    long start = line;
    var text = new StringBuilder();
    State state = State.CELL_START;
    while (fill()) {
      char c = buffer[position++];
      boolean breaks = c == '\r' || (c == '\n' && !afterReturn);
      afterReturn = c == '\r';
      line += breaks ? 1 : 0;
      if (state != State.QUOTED && breaks) {
        return new Raw(start, line - 1, text.toString(), null);
      } else if (text.isEmpty() && (c == '\n' || c == '\uFEFF')) {
        continue; // the end of the last CRLF, or the mark of a file that was joined on
      } else if (text.length() == JsonReader.MAX_BYTES) {
        throw new RowException(
            "line "
                + start
                + ": the row is larger than 16 MB, which is the limit"
                + (state == State.QUOTED ? "; is a quote left open?" : ""));
      }
      text.append(c);
      state = after(state, c);
    }
    return state == State.QUOTED
        ? unclosed(start, text)
        : new Raw(start, line, text.toString(), null);
  }

  /** Divides a row at its separators, and leaves each cell its quotes and spaces. */
  List<String> asWritten(Raw row) {
    var cells = new ArrayList<String>();
    State state = State.CELL_START;
    int start = 0;
    for (int i = 0; i < row.text().length(); i++) {
      char c = row.text().charAt(i);
      if (c == dialect.separator() && state != State.QUOTED) {
        cells.add(row.text().substring(start, i));
        start = i + 1;
      }
      state = after(state, c);
    }
    cells.add(row.text().substring(start));
    return cells;
  }

  private State after(State state, char c) {
    if (state == State.QUOTED) {
      return c == '"' ? State.AFTER_QUOTE : state;
    } else if (c == dialect.separator()) {
      return State.CELL_START;
    } else if (c == '"' && state != State.BARE) {
      return State.QUOTED;
    }
    return state == State.CELL_START && c <= ' ' && dialect.padded() ? state : State.BARE;
  }

  /** Blames the first line alone, and puts back those that its quote swallowed. */
  private Raw unclosed(long start, StringBuilder text) {
    int end = 0;
    while (end < text.length() && text.charAt(end) != '\n' && text.charAt(end) != '\r') {
      end++;
    }
    buffer = text.substring(end).toCharArray();
    position = 0;
    limit = buffer.length;
    line = start;
    afterReturn = false;
    return new Raw(start, start, "", "a quote is never closed; is the row cut off?");
  }

  private boolean isEmpty(String text) {
    int quotes = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '"' && quotes < 2) {
        quotes++;
      } else if (c == dialect.separator() && quotes != 1) {
        quotes = 0;
      } else if (c > ' ') {
        return false;
      }
    }
    return true;
  }

  private boolean fill() throws IOException {
    if (position >= limit && !ended) {
      limit = reader.read(buffer);
      position = 0;
      ended = limit < 0;
    }
    return position < limit;
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
