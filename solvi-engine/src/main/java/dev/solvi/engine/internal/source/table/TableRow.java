package dev.solvi.engine.internal.source.table;

import dev.solvi.engine.internal.source.RowException;
import dev.solvi.internal.text.Ellipsis;
import java.util.List;

/** One row of a table. Any thread may ask for its cells. */
public interface TableRow {
  /** Returns the line or the number at which it starts, counted from 1. */
  long line();

  default long lastLine() {
    return line();
  }

  /** Returns about how many characters it holds. */
  int length();

  /** Returns its cells, or throws its {@link RowException}. */
  List<Cell> cells();

  /** Returns the same, or none for a row whose error is reported when it is parsed. */
  default List<Cell> cellsOrNone() {
    return cells();
  }

  /** Returns up to so many of those, for a quick look. */
  default List<Cell> firstCells(int count) {
    List<Cell> cells = cellsOrNone();
    return cells.subList(0, Math.min(count, cells.size()));
  }

  /** Returns the row as its file has it, for the detail of an error. */
  default String text() {
    return String.join(",", Cell.texts(cellsOrNone()));
  }

  /** Whether the file says that an object is there, so many levels above a column. */
  default boolean hasAnObjectAbove(int column, int levels) {
    return false;
  }

  /** Returns an error of this row, with a value that only some reports may show. */
  default RowException error(String reason, String value) {
    return new RowException(line(), lastLine(), reason, excerpt(value));
  }

  /** Returns the start of a value, short enough for the detail of an error. */
  static String excerpt(String value) {
    return Ellipsis.after(200, value);
  }
}
