package dev.solvi.engine.internal.source.csv;

import dev.solvi.engine.internal.source.table.Cell;
import dev.solvi.engine.internal.source.table.MissingSettingException;
import dev.solvi.engine.internal.source.table.TableRow;
import dev.solvi.internal.text.TextFiles;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One row as {@link CsvTokenizer} found it. Its cells are cut out on demand, by any thread.
 *
 * @param text the row as written; empty if its end was not found
 * @param cellEnds for each cell, the offset in the text after its last character
 * @param syntaxError why the row has no cells, or null if it is well formed
 */
@SuppressWarnings("ArrayRecordComponent") // never compared, and boxing would cost for every cell
record CsvRecord(
    long line,
    long lastLine,
    String text,
    int[] cellEnds,
    CsvDialect dialect,
    @Nullable String syntaxError)
    implements TableRow {

  static final String WRONG_ENCODING =
      "some bytes are not in the expected encoding; save the file as UTF-8,"
          + " or set solvi.encoding to the one that it has, such as windows-1252";

  @Override
  public int length() {
    return text.length();
  }

  @Override
  public List<Cell> cells() {
    requireDecoded();
    var cells = new ArrayList<Cell>(cellEnds.length);
    for (String written : cellsAsWritten()) {
      cells.add(new Cell.Written(unquoted(written)));
    }
    return cells;
  }

  @Override
  public List<Cell> cellsOrNone() {
    return isDecoded() && syntaxError == null ? cells() : List.of();
  }

  @Override
  public List<Cell> firstCells(int count) {
    var cells = new ArrayList<Cell>(count);
    for (int i = 0; syntaxError == null && i < Math.min(count, cellEnds.length); i++) {
      cells.add(
          new Cell.Written(
              unquoted(text.substring(i == 0 ? 0 : cellEnds[i - 1] + 1, cellEnds[i]))));
    }
    return cells;
  }

  /** Returns the texts of the rows that are read before the file's encoding is known. */
  List<String> cellsEvenIfUndecoded() {
    List<String> cells = cellsAsWritten();
    cells.replaceAll(this::unquoted);
    return cells;
  }

  /** Returns a new list of the cells with their quotes and spaces. */
  List<String> cellsAsWritten() {
    if (syntaxError != null) {
      throw error(syntaxError, text);
    }
    var cells = new ArrayList<String>(cellEnds.length);
    int start = 0;
    for (int end : cellEnds) {
      cells.add(text.substring(start, end));
      start = end + 1;
    }
    return cells;
  }

  private String unquoted(String written) {
    String cell = dialect.padded() ? written.trim() : written;
    return cell.startsWith("\"")
        ? cell.substring(1, cell.lastIndexOf('"')).replace("\"\"", "\"")
        : cell;
  }

  boolean hasTooManyCells() {
    return cellEnds.length > CsvTokenizer.MAX_CELLS;
  }

  boolean isDecoded() {
    return text.indexOf(TextFiles.UNDECODABLE) < 0;
  }

  void requireDecoded() {
    if (!isDecoded()) {
      throw new MissingSettingException(line, lastLine, WRONG_ENCODING, "");
    }
  }
}
