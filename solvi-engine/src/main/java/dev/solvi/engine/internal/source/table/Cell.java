package dev.solvi.engine.internal.source.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BinaryNode;
import dev.solvi.internal.json.JsonWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;

/** One cell as its file has it. The Java type of its column decides what it is read as. */
public sealed interface Cell {

  /** Returns what a person sees of it, or nearly. */
  String text();

  default boolean isBlank() {
    return !(this instanceof Quantity || this instanceof Unreadable)
        && CellReader.strip(text()).isEmpty();
  }

  /** Returns the texts of cells, without the spaces around them. */
  static List<String> texts(List<Cell> cells) {
    return cells.stream().map(cell -> CellReader.strip(cell.text())).toList();
  }

  /** Returns the number of texts up to the last that is not blank. */
  static int width(List<String> texts) {
    int width = texts.size();
    while (width > 0 && texts.get(width - 1).isBlank()) {
      width--;
    }
    return width;
  }

  /** Characters that may spell anything, as in CSV. */
  record Written(String text) implements Cell {
    public static final Cell EMPTY = new Written("");
  }

  /** A spreadsheet's text. It is read as a number or a date only where the code wants one. */
  record Label(String text) implements Cell {}

  /** A spreadsheet's date, time or duration, or a Parquet timestamp, in ISO form. */
  record Moment(String text) implements Cell {}

  /** A value of a typed file, in which an empty text and the text NULL are what they seem. */
  record Value(JsonNode value) implements Cell {
    @Override
    public String text() {
      if (value instanceof BinaryNode bytes) {
        return new String(bytes.binaryValue(), UTF_8); // older programs do not mark their texts
      }
      return value.isNull()
          ? ""
          : value.isTextual() ? value.textValue() : JsonWriter.compact(value);
    }
  }

  /**
   * A cell without a value that could be read.
   *
   * @param problem follows "the cell", and quotes no data
   */
  record Unreadable(String text, String problem) implements Cell {}

  /**
   * A spreadsheet's number, with what its format says.
   *
   * @param decimals how many the format always shows
   * @param digits to how many the format pads it with zeros
   * @param from1904 whether the workbook counts days from 1904
   */
  record Quantity(double stored, int decimals, int digits, boolean percent, boolean from1904)
      implements Cell {
    private static final MathContext KEPT = new MathContext(15);
    private static final BigDecimal NOISE = new BigDecimal("1e-10");

    /** Returns it without a double's noise. A format adds zeros, but never rounds a value. */
    public BigDecimal decimal() {
      BigDecimal kept = BigDecimal.valueOf(stored).round(KEPT).stripTrailingZeros();
      BigDecimal shown = kept.setScale(decimals, RoundingMode.HALF_UP);
      boolean noise = decimals > 0 && shown.subtract(kept).abs().compareTo(NOISE) < 0;
      return noise || kept.scale() <= decimals ? shown : kept;
    }

    /** Whether it has more whole digits than a spreadsheet keeps. */
    boolean hasLostDigits() {
      return Math.abs(stored) >= 1e15;
    }

    @Override
    public String text() {
      if (percent) {
        return decimal().movePointRight(2).toPlainString() + "%";
      }
      String plain = decimal().toPlainString();
      return decimals > 0 || stored < 0 || stored != Math.rint(stored)
          ? plain
          : "0".repeat(Math.max(0, digits - plain.length())) + plain;
    }
  }
}
