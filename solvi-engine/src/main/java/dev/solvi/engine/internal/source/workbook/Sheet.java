package dev.solvi.engine.internal.source.workbook;

import dev.solvi.engine.internal.source.table.Cell;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One sheet of a workbook, as a grid of cells. Its faults are {@link RowException}s. */
public interface Sheet {
  /** Is implemented by {@code solvi-xlsx}. */
  interface Reader {
    /** Checks a workbook against the limits, and returns its sheets in their order. */
    List<Sheet> sheetsOf(Path file) throws IOException;
  }

  /** Cells that are merged into the first. Rows count from 1 and columns from 0. */
  record Merge(int firstRow, int lastRow, int firstColumn, int lastColumn) {
    boolean covers(int row, int column) {
      return row >= firstRow && row <= lastRow && column >= firstColumn && column <= lastColumn;
    }
  }

  /** A row with its number, and its cells from column A on. */
  record Line(int number, List<Cell> cells) {
    Cell cell(int column) {
      return column < cells.size() ? cells.get(column) : Cell.Written.EMPTY;
    }
  }

  /** The rows in their order, one at a time. */
  interface Lines extends Closeable {
    /** Returns the next row that has anything, hidden or not, or null after the last. */
    @Nullable Line next() throws IOException;
  }

  String name();

  /** Returns them in the order of their first rows. */
  List<Merge> merges();

  Lines lines() throws IOException;

  /** Returns a cell's address as a formula has it, such as {@code 'EU rates'!C5}. */
  static String address(String sheet, long row, int column) {
    var letters = new StringBuilder();
    for (int rest = column + 1; rest > 0; rest = (rest - 1) / 26) {
      letters.append((char) ('A' + (rest - 1) % 26));
    }
    String name = sheet.matches("[\\p{L}\\d_]+") ? sheet : "'" + sheet.replace("'", "''") + "'";
    return name + "!" + letters.reverse() + row;
  }
}
