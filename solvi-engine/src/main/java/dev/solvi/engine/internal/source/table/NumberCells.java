package dev.solvi.engine.internal.source.table;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BigIntegerNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.LongNode;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Reads the numbers of one column. */
final class NumberCells {
  static final String WHOLE_PERCENT =
      "is a percentage, which is read as a fraction, in a column of whole numbers; write it without the sign";

  private NumberCells() {}

  static JsonNode read(String text, CellType type, ColumnFormat format) {
    NumberUnit written = NumberUnit.of(text);
    JsonNode number = withoutAUnit(written.number(), type, format);
    boolean percent = written.unit().equals(NumberUnit.PERCENT);
    if (!written.unit().isEmpty() && format.mixedUnits()) {
      throw new CellException(
          "has another currency or unit than others in its column, which a number would lose");
    } else if (type == CellType.WHOLE && percent) {
      throw new CellException(WHOLE_PERCENT);
    } else if (type == CellType.WHOLE
        && number.isBigDecimal()
        && isShortened(number.decimalValue())) {
      throw new CellException(TypedCells.LOST_DIGITS);
    }
    return percent ? node(number.decimalValue().scaleByPowerOfTen(-2)) : number;
  }

  /** A spreadsheet writes an exponent from twelve digits on, and leaves the last ones out. */
  private static boolean isShortened(BigDecimal number) {
    return number.scale() < 0 && (long) number.precision() - number.scale() >= 12;
  }

  private static JsonNode withoutAUnit(String text, CellType type, ColumnFormat format) {
    BigDecimal point = DecimalMark.POINT.read(text);
    BigDecimal comma = DecimalMark.COMMA.read(text);
    if (point == null || comma == null || point.compareTo(comma) == 0) {
      BigDecimal only = point == null ? comma : point;
      if (only == null) {
        throw new CellException("is not a number");
      } else if (format.markIsSet()
          && (format.mark() == DecimalMark.POINT ? point : comma) == null) {
        throw new CellException("does not have the decimal mark that solvi.decimal gives");
      }
      return node(only, text);
    } else if (format.mark() != null) {
      return node(format.mark() == DecimalMark.POINT ? point : comma, text);
    } else if (format.plainFile() && DecimalMark.POINT.isPlain(text)) {
      return node(point, text);
    } else if (type == CellType.WHOLE && isWhole(point) != isWhole(comma)) {
      return node(isWhole(point) ? point : comma, text);
    }
    throw CellException.ambiguous(
        "has a mark that may be decimal or may group thousands", "solvi.decimal", "\".\" or \",\"");
  }

  /** Returns the number in a column of unknown type if it is plain and certain, or else null. */
  static @Nullable JsonNode guess(String text, ColumnFormat format) {
    DecimalMark mark =
        format.markIsSet() && format.mark() != null ? format.mark() : DecimalMark.POINT;
    BigDecimal number = mark.isPlain(text) ? mark.read(text) : null;
    if (number == null) {
      return null;
    }
    BigDecimal other = DecimalMark.COMMA.read(text);
    boolean certain =
        other == null
            || other.compareTo(number) == 0
            || format.mark() == mark
            || (format.mark() == null && format.plainFile());
    return certain ? node(number, text) : null;
  }

  private static boolean isWhole(BigDecimal number) {
    return number.stripTrailingZeros().scale() <= 0;
  }

  private static JsonNode node(BigDecimal number, String text) {
    return number.scale() == 1 && number.signum() == 0 && text.startsWith("-")
        ? DoubleNode.valueOf(-0.0)
        : node(number);
  }

  /** Returns the node that the same number in a JSON text would give. */
  static JsonNode node(BigDecimal number) {
    if (number.scale() != 0) {
      return DecimalNode.valueOf(number);
    }
    BigInteger whole = number.toBigInteger();
    if (whole.bitLength() < Integer.SIZE) {
      return IntNode.valueOf(whole.intValue());
    }
    return whole.bitLength() < Long.SIZE
        ? LongNode.valueOf(whole.longValue())
        : BigIntegerNode.valueOf(whole);
  }
}
