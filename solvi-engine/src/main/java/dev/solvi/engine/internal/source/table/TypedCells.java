package dev.solvi.engine.internal.source.table;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import org.jspecify.annotations.Nullable;

/** Reads the cells that have a type of their own, as those of a workbook and of Parquet have. */
final class TypedCells {
  static final String LOST_DIGITS =
      "has lost digits, as a spreadsheet keeps only the first of a long number; format the column"
          + " as text, and enter or export it again";

  private TypedCells() {}

  /** Returns the cell's value, or null if it is empty. */
  static @Nullable JsonNode read(Cell cell, CellReader reader) {
    CellType type = reader.column().type();
    if (cell instanceof Cell.Unreadable unreadable) {
      throw new CellException(unreadable.problem());
    } else if (cell instanceof Cell.Quantity quantity) {
      return quantity(quantity, reader);
    } else if (cell instanceof Cell.Value typed) {
      return value(typed, reader);
    } else if (cell instanceof Cell.Moment && (type.isNumber() || type == CellType.BOOLEAN)) {
      throw new CellException("is a date or a time; give it another format, and enter it again");
    } else if (cell instanceof Cell.Moment && type == CellType.ZONED_DATE_TIME) {
      return reader.value(cell.text().replace("Z", " UTC")); // no such file keeps an offset
    }
    JsonNode value = reader.value(cell.text());
    boolean guessed = value != null && type.isUntyped() && (value.isNumber() || value.isBoolean());
    return guessed ? TextNode.valueOf(cell.text()) : value;
  }

  /** Returns a number in a column of dates as the date that the spreadsheet would show. */
  static String asADate(Cell.Quantity number) {
    LocalDateTime time = SerialDate.toTime(number.stored(), number.from1904());
    // 20261225 is past the last day, and a date by its digits.
    return time == null ? number.text() : DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time);
  }

  private static @Nullable JsonNode quantity(Cell.Quantity number, CellReader reader) {
    TableColumn column = reader.column();
    CellType type = column.type();
    if (column.leadsThroughAList() && !column.role().isNamedAnswer()) {
      return reader.value(number.text());
    } else if (type.hasDate()) {
      return reader.value(asADate(number));
    } else if (type == CellType.FLOATING) {
      return DecimalNode.valueOf(BigDecimal.valueOf(number.stored()));
    } else if (number.hasLostDigits() && type != CellType.DECIMAL) {
      throw new CellException(LOST_DIGITS);
    } else if (number.percent() && type == CellType.WHOLE) {
      throw new CellException(NumberCells.WHOLE_PERCENT);
    }
    boolean code = number.text().matches("0\\d+");
    return switch (type) {
      case WHOLE, DECIMAL -> NumberCells.node(number.decimal());
      case TEXT, SYMBOL -> TextNode.valueOf(number.text());
      case BOOLEAN, CONTAINER, LIST -> reader.value(number.text());
      default ->
          code
              ? TextNode.valueOf(number.text())
              : type == CellType.CUSTOM && !column.role().isAnswer()
                  ? TextNode.valueOf(number.decimal().toPlainString())
                  : NumberCells.node(number.decimal());
    };
  }

  private static @Nullable JsonNode value(Cell.Value cell, CellReader reader) {
    JsonNode value = cell.value();
    CellType type = reader.column().type();
    boolean verbatim = type == CellType.TEXT || type == CellType.SYMBOL;
    if (value.isNull()) {
      return value;
    } else if (value.isBinary()) {
      return type == CellType.CUSTOM
          ? TextNode.valueOf(value.asText())
          : value(new Cell.Value(TextNode.valueOf(cell.text())), reader);
    } else if (value.isContainerNode()) {
      return type == CellType.TEXT && !reader.column().leadsThroughAList()
          ? TextNode.valueOf(cell.text())
          : value;
    } else if (value.isTextual()) {
      return (verbatim || type.isUntyped()) && !reader.column().leadsThroughAList()
          ? value
          : reader.value(cell.text());
    } else if (verbatim) {
      return TextNode.valueOf(cell.text());
    }
    return type.hasDate() || type == CellType.BOOLEAN ? reader.value(cell.text()) : value;
  }
}
