package dev.solvi.engine.internal.source.csv;

import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.source.table.Table;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.text.TextFiles;
import java.io.EOFException;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows of a CSV file, and the cells of each, in one pass.
 *
 * <p>Unlike a general CSV parser it bounds a row's size, goes on after a malformed row, and keeps
 * each cell as written, so that a rewrite can leave the other bytes alone.
 */
final class CsvTokenizer implements Table.Cursor {
  static final String DAMAGED_GZIP = "the gzip data is cut off or damaged";

  /** More than a spreadsheet holds, and few enough that a row of separators fits in memory. */
  static final int MAX_CELLS = 20_000;

  static final String TOO_MANY_CELLS = "more than " + MAX_CELLS + " cells, which is the limit";

  /** Where in a cell the last character was. */
  private enum State {
    CELL_START,
    UNQUOTED,
    QUOTED,
    /** After a quote that closes the cell, unless a second one follows. */
    AFTER_QUOTE,
    /** In the spaces after a closing quote. */
    CLOSED,
    /** In text after a closing quote. */
    MALFORMED
  }

  private final Reader reader;
  private final CsvDialect dialect;
  private final int[] cellEnds = new int[MAX_CELLS];
  private char[] buffer = new char[64 << 10];
  private int position;
  private int limit;
  private long line = 1;
  private boolean afterReturn;
  private boolean ended;
  private @Nullable LastCells lastCells;

  CsvTokenizer(Path file, Charset charset, CsvDialect dialect) throws IOException {
    this.reader = TextFiles.open(file, charset);
    this.dialect = dialect;
  }

  /**
   * Returns the next row that has more than separators, quotes and spaces, or null after the last.
   *
   * @throws RowException if it is too large
   */
  @Override
  public @Nullable CsvRecord next() throws IOException {
    while (position < limit || !ended) {
      long start = line;
      try {
        CsvRecord row = read();
        if (row != null) {
          return row;
        }
      } catch (EOFException | ZipException e) {
        ended = true;
        return withoutEnd(start, DAMAGED_GZIP);
      }
    }
    return null;
  }

  /** Has the last row be an error if it seems cut off, going by the rows from here on. */
  void watchForACut() {
    lastCells = new LastCells();
  }

  /** Reads up to a line break outside quotes. Returns null for a blank row. */
  private @Nullable CsvRecord read() throws IOException {
    long start = line;
    long last = line;
    var text = new StringBuilder();
    State state = State.CELL_START;
    int separators = 0;
    boolean malformed = false;
    boolean open = true;
    while (fill()) {
      char c = buffer[position++];
      boolean breaks = c == '\r' || (c == '\n' && !afterReturn);
      afterReturn = c == '\r';
      line += breaks ? 1 : 0;
      if (state != State.QUOTED && breaks) {
        open = false;
        break;
      } else if (text.isEmpty() && (c == '\n' || c == '\uFEFF')) {
        continue; // the end of the last CRLF, or the byte-order mark of a concatenated file
      } else if (text.length() == JsonReader.MAX_BYTES) {
        String hint = state == State.QUOTED ? "; is a quote left open?" : "";
        throw new RowException(
            start, start, "the row is larger than 16 MB, which is the limit" + hint, "");
      }
      if (c == dialect.separator() && state != State.QUOTED && separators < MAX_CELLS) {
        cellEnds[separators++] = text.length();
      }
      text.append(c);
      last = line;
      state = after(state, c);
      malformed |= state == State.MALFORMED;
    }
    return state == State.QUOTED
        ? unclosed(start, text)
        : row(
            start,
            last,
            text.toString(),
            separators,
            malformed,
            open && state != State.AFTER_QUOTE);
  }

  private State after(State state, char c) {
    if (c == dialect.separator() && state != State.QUOTED) {
      return State.CELL_START;
    }
    return switch (state) {
      case CELL_START ->
          c == '"' ? State.QUOTED : c <= ' ' && dialect.padded() ? state : State.UNQUOTED;
      case QUOTED -> c == '"' ? State.AFTER_QUOTE : state;
      case AFTER_QUOTE -> c == '"' ? State.QUOTED : after(State.CLOSED, c);
      case CLOSED -> c <= ' ' ? state : State.MALFORMED;
      case UNQUOTED, MALFORMED -> state;
    };
  }

  private @Nullable CsvRecord row(
      long start, long last, String text, int separators, boolean malformed, boolean open) {
    if (isBlank(text)) {
      return null;
    }
    int lastCell = text.length() - (separators == 0 ? 0 : cellEnds[separators - 1] + 1);
    String error = null;
    if (separators == MAX_CELLS) {
      error = TOO_MANY_CELLS;
    } else if (malformed) {
      error = "text follows a closing quote; double each quote inside a cell";
    } else if (open && lastCells != null && lastCells.isTooShort(lastCell)) {
      error = LastCells.CUT_OFF;
    }
    if (lastCells != null) {
      lastCells.add(lastCell);
    }
    int[] ends = Arrays.copyOf(cellEnds, separators + 1);
    ends[separators] = text.length();
    return new CsvRecord(start, last, text, ends, dialect, error);
  }

  /** Reports the first line alone, and arranges for the lines after it to be read again. */
  private CsvRecord unclosed(long start, StringBuilder text) {
    int end = 0;
    while (end < text.length() && text.charAt(end) != '\n' && text.charAt(end) != '\r') {
      end++;
    }
    buffer = text.substring(end).toCharArray();
    position = 0;
    limit = buffer.length;
    line = start;
    afterReturn = false;
    return withoutEnd(start, "a quote is never closed; is the row cut off?");
  }

  private CsvRecord withoutEnd(long start, String error) {
    return new CsvRecord(start, start, "", new int[0], dialect, error);
  }

  private boolean isBlank(String text) {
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
