package dev.solvi.xlsx.internal;

import static java.util.Objects.requireNonNullElse;

import dev.solvi.engine.internal.source.table.Cell;
import dev.solvi.engine.internal.source.table.SerialDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a number format says a number is. A workbook has no other mark of a date or a percentage.
 *
 * @param decimals how many it always shows
 * @param digits to how many it pads a whole number
 */
record CellFormat(Kind kind, int decimals, int digits) {
  enum Kind {
    NUMBER,
    PERCENT,
    DATE,
    DATE_AND_TIME,
    TIME,
    DURATION
  }

  /** Quoted and escaped text, padding, and a colour, condition or locale in brackets. */
  private static final Pattern DECORATION =
      Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+\\])[^\\]]*\\]|general");

  /** Takes a format's id, and its code unless it is built in. */
  static CellFormat of(int id, @Nullable String own) {
    String code =
        DECORATION
            .matcher(requireNonNullElse(own, builtIn(id)).toLowerCase(Locale.ROOT))
            .replaceAll("")
            .replaceFirst("(?s);.*", "");
    if (code.contains("[")) {
      return new CellFormat(Kind.DURATION, 0, 0);
    }
    boolean time = code.matches("(?s).*[hs].*");
    if (code.matches("(?s).*[yd].*") || (code.contains("m") && !time)) {
      return new CellFormat(time ? Kind.DATE_AND_TIME : Kind.DATE, 0, 0);
    } else if (time) {
      return new CellFormat(Kind.TIME, 0, 0);
    } else if (code.contains("%")) {
      return new CellFormat(Kind.PERCENT, 0, 0);
    }
    int point = code.indexOf('.');
    // An exponent, or a comma that scales by a thousand, shows other digits than the number has.
    boolean scaled = code.matches("(?s).*(e[-+]|[0#],(?![0#])).*");
    int decimals =
        point < 0 || scaled
            ? 0
            : (int) code.chars().skip(point + 1).takeWhile(c -> c == '0').count();
    return new CellFormat(
        Kind.NUMBER, Math.min(decimals, 30), code.matches("0+") ? code.length() : 0);
  }

  /** Those from 27 to 36 and from 50 to 58 are East Asian dates. */
  private static String builtIn(int id) {
    return switch (id) {
      case 2, 4, 7, 8, 39, 40, 43, 44 -> "0.00";
      case 9, 10 -> "0%";
      case 14, 15, 16, 17, 27, 28, 29, 30, 31, 36, 50, 51, 52, 53, 54, 57, 58 -> "yyyy-mm-dd";
      case 18, 19, 20, 21, 32, 33, 34, 35, 45, 47, 55, 56 -> "h:mm:ss";
      case 22 -> "yyyy-mm-dd h:mm";
      case 46 -> "[h]:mm:ss";
      default -> "";
    };
  }

  Cell cell(double stored, boolean from1904) {
    if (!Double.isFinite(stored)) {
      return new Cell.Unreadable("", "has a number that no spreadsheet holds");
    } else if (kind == Kind.NUMBER || kind == Kind.PERCENT) {
      return new Cell.Quantity(stored, decimals, digits, kind == Kind.PERCENT, from1904);
    } else if (kind == Kind.DURATION) {
      return new Cell.Moment(SerialDate.toDuration(stored).toString());
    } else if (kind != Kind.DATE && stored >= 0 && stored < 1 && (kind == Kind.TIME || !from1904)) {
      return new Cell.Moment(
          DateTimeFormatter.ISO_LOCAL_TIME.format(
              LocalTime.MIDNIGHT.plus(SerialDate.toDuration(stored))));
    }
    LocalDateTime time = SerialDate.toTime(stored, from1904);
    if (time == null) {
      return new Cell.Unreadable(Double.toString(stored), "is formatted as a date, but is none");
    }
    boolean dayAlone = kind == Kind.DATE && time.toLocalTime().equals(LocalTime.MIDNIGHT);
    return new Cell.Moment(
        (dayAlone ? DateTimeFormatter.ISO_LOCAL_DATE : DateTimeFormatter.ISO_LOCAL_DATE_TIME)
            .format(time));
  }
}
