package dev.solvi.engine.internal.source.table;

import dev.solvi.engine.internal.source.RowException;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a column writes numbers and dates: as a setting says, or else as its own cells show.
 *
 * @param mark null if the cells show neither mark, or both
 * @param order null if the cells show neither order, or both
 * @param plainFile whether commas separate the cells and are in none of the numbers
 * @param mixedUnits whether its numbers have more than one currency, or a currency and percent
 *     signs
 */
public record ColumnFormat(
    @Nullable DecimalMark mark,
    boolean markIsSet,
    @Nullable DateOrder order,
    boolean orderIsSet,
    boolean plainFile,
    boolean mixedUnits) {

  /** Returns what the settings alone say, and refuses a bad one by name. */
  public static ColumnFormat of(@Nullable String decimal, @Nullable String dateOrder) {
    DecimalMark mark =
        switch (decimal == null ? "" : decimal.strip()) {
          case "" -> null;
          case "." -> DecimalMark.POINT;
          case "," -> DecimalMark.COMMA;
          default ->
              throw new RowException(
                  "solvi.decimal must be \".\" or \",\", not \"" + decimal + "\"");
        };
    DateOrder order =
        switch (dateOrder == null ? "" : dateOrder.strip().toLowerCase(Locale.ROOT)) {
          case "" -> null;
          case "dmy" -> DateOrder.DMY;
          case "mdy" -> DateOrder.MDY;
          case "serial" -> DateOrder.SERIAL;
          default ->
              throw new RowException(
                  "solvi.dateOrder must be dmy or mdy, or serial, not \"" + dateOrder + "\"");
        };
    return new ColumnFormat(mark, mark != null, order, order != null, false, false);
  }

  /** Fills in what no setting decides from what a column's cells have shown. */
  ColumnFormat with(Set<DecimalMark> marks, Set<DateOrder> orders, boolean plain, boolean mixed) {
    return new ColumnFormat(
        markIsSet || marks.size() != 1 ? mark : marks.iterator().next(),
        markIsSet,
        orderIsSet || orders.size() != 1 ? order : orders.iterator().next(),
        orderIsSet,
        plain,
        mixed);
  }
}
