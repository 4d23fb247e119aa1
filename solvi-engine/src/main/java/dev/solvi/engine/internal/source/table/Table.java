package dev.solvi.engine.internal.source.table;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Rows under a header: a CSV file, one sheet of a workbook, or a Parquet file. */
public interface Table {
  /** The rows, one at a time and in bounded memory. */
  interface Cursor extends Closeable {
    /** Returns the next row that is not empty, or null after the last. */
    @Nullable TableRow next() throws IOException;
  }

  /** Returns the names in the header, without padding. Some may be empty. */
  List<String> names();

  /** Returns the same, with each group's caption before the names that need it to be known. */
  default List<String> names(Predicate<String> known) {
    return names();
  }

  /** Returns the number of columns, not counting unnamed ones at the end. */
  default int width() {
    return Cell.width(names());
  }

  /** Returns the line at which the header ends. */
  long headerLine();

  /** Opens the rows below the header. */
  Cursor rows() throws IOException;

  /** Returns the name of the sheet; empty if the format has no sheets. */
  default String sheet() {
    return "";
  }

  /** Returns what its rows are numbered in. */
  default String unit() {
    return "row";
  }

  /** Returns a row's place, such as {@code line 5} or {@code row 5 of Fees}. */
  default String placeOf(TableRow row) {
    return unit() + " " + row.line() + (sheet().isEmpty() ? "" : " of " + sheet());
  }

  /** Returns a cell's address, or nothing if the format has none. */
  default Optional<String> addressOf(TableRow row, int column) {
    return Optional.empty();
  }

  /** Whether commas separate its cells, so that they are unlikely to be decimal marks. */
  default boolean isSeparatedByCommas() {
    return false;
  }

  /**
   * Whether a program declared its columns, so that it has no titles, totals or further headers.
   */
  default boolean hasASchema() {
    return false;
  }

  /** Whether a column may have texts that spell numbers or dates. */
  default boolean mayHoldText(int column) {
    return true;
  }
}
