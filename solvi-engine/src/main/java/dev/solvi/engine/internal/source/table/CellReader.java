package dev.solvi.engine.internal.source.table;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.internal.json.JsonException;
import dev.solvi.internal.json.JsonReader;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns the cells of one column into JSON of the type that the strict binder wants. */
public record CellReader(TableColumn column, ColumnFormat format) {
  private static final Set<String> NOT_FINITE = Set.of("NaN", "Infinity", "-Infinity");

  /** A number with a mark. Groups alone, as in an IP address or a phone number, do not make one. */
  private static final Pattern FRACTION =
      Pattern.compile("-?((0|[1-9]\\d*)[.,]|[1-9]\\d{0,2}((\\.\\d{3})++,|(,\\d{3})++\\.))\\d+");

  /** A long number as a spreadsheet saves it in CSV, with six digits at most. */
  private static final Pattern SHORTENED =
      Pattern.compile("-?\\d[.,]\\d{4,5}E\\+(1[1-9]|[2-9]\\d)");

  /** Returns the cell's value, or null if it is empty. */
  @Nullable JsonNode value(Cell cell) {
    if (column.type() == CellType.FORMER_ANSWER) {
      return UnreadColumns.valueOf(cell, format);
    }
    return cell instanceof Cell.Written ? value(cell.text()) : TypedCells.read(cell, this);
  }

  /** Returns the value that a text spells, or null if it is empty. */
  @Nullable JsonNode value(String written) {
    String cell = column.role().isNamedAnswer() ? FormulaEscape.removed(written) : written;
    String text = strip(cell);
    boolean verbatim = column.type() == CellType.TEXT || column.type().isUntyped();
    if (verbatim ? cell.isEmpty() : text.isEmpty()) {
      return null;
    } else if (isNull(text)) {
      return NullNode.instance;
    } else if (column.leadsThroughAList()
        && (!column.role().isNamedAnswer() || text.startsWith("["))) {
      return json(text);
    } else if (column.type() != CellType.FLOATING
        && text.contains("E+")
        && SHORTENED.matcher(text).matches()) {
      throw new CellException(TypedCells.LOST_DIGITS);
    } else if (column.role().isAnswer() && !verbatim && isNoAnswer(text)) {
      // An enum's own ABSTAIN must keep its spelling.
      return TextNode.valueOf(
          column.type() == CellType.SYMBOL ? text : text.toLowerCase(Locale.ROOT));
    }
    return switch (column.type()) {
      case TEXT -> TextNode.valueOf(cell);
      case SYMBOL -> TextNode.valueOf(text);
      case BOOLEAN -> BooleanNode.valueOf(bool(text));
      case WHOLE, DECIMAL -> NumberCells.read(text, column.type(), format);
      case FLOATING ->
          NOT_FINITE.contains(text)
              ? TextNode.valueOf(text)
              : NumberCells.read(text, column.type(), format);
      case DATE, LOCAL_DATE_TIME, INSTANT -> TextNode.valueOf(iso(date(text)));
      case ZONED_DATE_TIME -> TextNode.valueOf(zoned(text));
      case CONTAINER -> json(text);
      case LIST -> text.startsWith("{") ? PostgresArray.read(text, this::element) : json(text);
      case SERVICE_VALUE -> serviceValue(cell, text);
      case CUSTOM, TREE, FORMER_ANSWER, UNKNOWN -> untyped(cell, text);
    };
  }

  /** Returns the time in a cell, or null if it has none. */
  @Nullable ZonedDateTime time(Cell cell) {
    if (cell instanceof Cell.Unreadable unreadable) {
      throw new CellException(unreadable.problem());
    }
    String text =
        cell instanceof Cell.Quantity number ? TypedCells.asADate(number) : strip(cell.text());
    return text.isEmpty() || isNull(text) ? null : date(text).zoned(format);
  }

  /** Removes the spaces around a text, no-break spaces too. */
  public static String strip(String cell) {
    int start = 0;
    int end = cell.length();
    while (start < end && isSpace(cell.charAt(start))) {
      start++;
    }
    while (start < end && isSpace(cell.charAt(end - 1))) {
      end--;
    }
    return cell.substring(start, end);
  }

  private static boolean isSpace(char c) {
    return c <= ' ' || (c > 127 && (Character.isSpaceChar(c) || c == '\u200b'));
  }

  private JsonNode element(String text) {
    var each =
        new TableColumn(column.index(), column.name(), column.role(), List.of(), column.elements());
    JsonNode value =
        new CellReader(each, ColumnFormat.of(".", null))
            .value(new Cell.Value(TextNode.valueOf(text)));
    return requireNonNullElse(value, NullNode.instance);
  }

  private boolean isNull(String text) {
    CellType type = column.type();
    boolean mayBeWord = type == CellType.TEXT || type == CellType.SYMBOL || type.isUntyped();
    return text.equals("\\N") || (mayBeWord ? text.equals("NULL") : text.equalsIgnoreCase("null"));
  }

  private static boolean isNoAnswer(String text) {
    return text.equalsIgnoreCase("abstain") || text.equalsIgnoreCase("<not stated>");
  }

  private static boolean bool(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "t", "yes", "y", "1", "wahr", "vrai", "verdadero" -> true;
      case "false", "f", "no", "n", "0", "falsch", "faux", "falso" -> false;
      default -> throw new CellException("is not a boolean: write true or false");
    };
  }

  private DateCell date(String text) {
    DateCell date = DateCell.parse(text);
    if (date == null
        && (column.type() == CellType.INSTANT || column.type() == CellType.ZONED_DATE_TIME)) {
      date = DateCell.since1970(text);
    }
    Double days = date == null ? SerialDate.written(text) : null;
    if (days != null) {
      if (format.order() != DateOrder.SERIAL) {
        throw CellException.ambiguous(
            "is a number of days, which may be a spreadsheet's date or count from 1970",
            "solvi.dateOrder",
            "serial for the former");
      }
      LocalDateTime time = requireNonNull(SerialDate.toTime(days, false));
      // Written with few decimals, a time is off by a part of a second.
      time = time.plusNanos(500_000_000).truncatedTo(ChronoUnit.SECONDS);
      return new DateCell(time.toLocalDate(), time.toLocalDate(), time.toLocalTime(), null, null);
    } else if (date == null) {
      String example =
          column.type() == CellType.DATE ? "date like 2026-12-31" : "time like 2026-12-31 23:59:00";
      boolean time = column.role() == TableColumn.Role.TIME;
      throw new CellException(
          "is not a " + example + (time ? "; solvi.timeColumn can name another column" : ""));
    }
    return date;
  }

  /** A recorded answer without its offset is spelt so that only its moment is compared. */
  private String zoned(String text) {
    DateCell date = date(text);
    boolean lacksAnOffset =
        (date.offset() == null && date.region() == null) || text.endsWith("UTC");
    return lacksAnOffset && column.role() == TableColumn.Role.ANSWER
        ? DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(date.local(format)) + " UTC"
        : DateTimeFormatter.ISO_ZONED_DATE_TIME.format(date.zoned(format));
  }

  private String iso(DateCell date) {
    if (column.type() == CellType.INSTANT) {
      return date.zoned(format).toInstant().toString();
    } else if (column.type() == CellType.DATE) {
      if (!date.time().equals(LocalTime.MIDNIGHT)) {
        throw new CellException("has a time of day, which a date would lose");
      }
      return date.local(format).toLocalDate().toString();
    } else if (!date.zoned(format).getZone().normalized().equals(ZoneOffset.UTC)) {
      throw new CellException("has an offset, which a local time would lose");
    }
    return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(date.local(format));
  }

  private JsonNode serviceValue(String cell, String text) {
    if (text.startsWith("{") || text.startsWith("[") || text.startsWith("\"")) {
      return json(text);
    }
    return FRACTION.matcher(text).matches()
        ? NumberCells.read(text, CellType.DECIMAL, format)
        : untyped(cell, text);
  }

  private JsonNode untyped(String cell, String text) {
    boolean input = !column.role().isAnswer();
    if (text.startsWith("{") || text.startsWith("[")) {
      if (column.type() != CellType.UNKNOWN) {
        return json(text);
      }
      try {
        return input ? TextNode.valueOf(cell) : json(text);
      } catch (CellException e) {
        return TextNode.valueOf(cell);
      }
    } else if (column.type() == CellType.CUSTOM && input) {
      return TextNode.valueOf(text); // the binder reads a number from text, but not the reverse
    } else if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
      return BooleanNode.valueOf(bool(text));
    }
    JsonNode number = NumberCells.guess(text, format);
    return number == null ? TextNode.valueOf(cell) : number;
  }

  private static JsonNode json(String text) {
    try {
      return JsonReader.parse(text);
    } catch (JsonException e) {
      throw new CellException(
          e.isAboutALimit()
              ? "is refused: " + e.getMessage()
              : "is not JSON like [\"a\", \"b\"] or {\"a\": 1}, with each key once");
    }
  }
}
