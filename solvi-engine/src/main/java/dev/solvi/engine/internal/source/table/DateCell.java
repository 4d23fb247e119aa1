package dev.solvi.engine.internal.source.table;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.engine.internal.model.TimeSpellings;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A date as written, with its time and zone if it has them.
 *
 * @param dayFirst the date if the day comes before the month, or null if it cannot
 * @param monthFirst the same for the other order; equal where the order does not matter
 */
record DateCell(
    @Nullable LocalDate dayFirst,
    @Nullable LocalDate monthFirst,
    LocalTime time,
    @Nullable ZoneOffset offset,
    @Nullable ZoneId region) {

  private static final Pattern FORM =
      Pattern.compile(
          "(?i)(?:(\\d{1,4}|[a-z]{3,9})(?:[-/ ]|\\. ?)(\\d{1,2}|[a-z]{3,9})(?:[-/ ]|[.,] ?)(\\d{1,4})"
              + "|(\\d{4})(\\d\\d)(\\d\\d))"
              + "(?:(?:T|,? +)(\\d{1,2}):(\\d\\d)(?::(\\d\\d)(?:[.,](\\d{1,9}))?)?"
              + "(?:[ \u202f]?([ap])m)?"
              + " ?(Z|UTC|GMT|[-+]\\d\\d(?::?\\d\\d){0,2})?(?:\\[([-+:\\w/]+)])?)?");

  /** Seconds to nanoseconds, but not the ten digits of a date and its hour. */
  private static final Pattern SINCE_1970 =
      Pattern.compile("(?!(19|20)\\d\\d[01]\\d[0-3]\\d[0-2]\\d$)\\d{10}(\\.\\d+|(\\d{3}){0,3})");

  /** Returns the time in UTC that a count since 1970 means, or null if the text is none. */
  static @Nullable DateCell since1970(String text) {
    if (SINCE_1970.matcher(text).matches()
        && TimeSpellings.read(TextNode.valueOf(text), ZonedDateTime.class)
            instanceof ZonedDateTime at) {
      return new DateCell(at.toLocalDate(), at.toLocalDate(), at.toLocalTime(), null, null);
    }
    return null;
  }

  /** Returns what the text says, or null if it is no date in either order. */
  static @Nullable DateCell parse(String text) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches()) {
      return null;
    }
    int at = parts.group(1) == null ? 4 : 1;
    String a = parts.group(at);
    String b = parts.group(at + 1);
    String c = parts.group(at + 2);
    LocalDate dayFirst = date(c, b, a);
    LocalDate monthFirst = date(c, a, b);
    if (c.length() <= 2 || !isDigits(a) || !isDigits(b)) {
      dayFirst = c.length() <= 2 ? date(a, b, c) : dayFirst == null ? monthFirst : dayFirst;
      monthFirst = dayFirst;
    }
    if (dayFirst == null && monthFirst == null) {
      return null;
    }
    try {
      ZoneId region = parts.group(13) == null ? null : ZoneId.of(parts.group(13));
      return new DateCell(dayFirst, monthFirst, time(parts), offset(parts.group(12)), region);
    } catch (DateTimeException e) {
      return null;
    }
  }

  /** Returns the date and time in the column's date order. */
  LocalDateTime local(ColumnFormat format) {
    LocalDate inOrder = format.order() == DateOrder.MDY ? monthFirst : dayFirst;
    boolean ordered = format.order() != null && format.order() != DateOrder.SERIAL;
    if (ordered && inOrder != null) {
      return inOrder.atTime(time);
    } else if (ordered && format.orderIsSet()) {
      throw new CellException("is not a date in the order that solvi.dateOrder gives");
    } else if (dayFirst != null && monthFirst != null && !dayFirst.equals(monthFirst)) {
      throw CellException.ambiguous(
          "may have the day or the month first", "solvi.dateOrder", "dmy or mdy");
    }
    return requireNonNull(dayFirst == null ? monthFirst : dayFirst).atTime(time);
  }

  /** Returns the time in its zone, which is UTC if none is written. */
  ZonedDateTime zoned(ColumnFormat format) {
    LocalDateTime local = local(format);
    if (offset == null) {
      return local.atZone(region == null ? ZoneOffset.UTC : region);
    }
    return ZonedDateTime.ofInstant(local, offset, region == null ? offset : region);
  }

  private static @Nullable LocalDate date(String year, String month, String day) {
    if (year.length() != 4 || !isDigits(year) || day.length() > 2 || !isDigits(day)) {
      return null;
    }
    int number = isDigits(month) ? Integer.parseInt(month) : 0;
    for (int i = 1; number == 0 && i <= 12; i++) {
      number = Month.of(i).name().regionMatches(true, 0, month, 0, month.length()) ? i : 0;
    }
    if (number < 1 || number > 12 || (isDigits(month) && month.length() > 2)) {
      return null;
    }
    LocalDate first = LocalDate.of(Integer.parseInt(year), number, 1);
    int days = Integer.parseInt(day);
    return days < 1 || days > first.lengthOfMonth() ? null : first.withDayOfMonth(days);
  }

  private static LocalTime time(Matcher parts) {
    int hour = number(parts.group(7));
    if (parts.group(11) != null) {
      if (hour > 12) {
        throw new DateTimeException("not an hour of the morning or afternoon");
      }
      hour = hour % 12 + (parts.group(11).equalsIgnoreCase("p") ? 12 : 0);
    }
    String fraction = parts.group(10) == null ? "" : parts.group(10);
    int nanos = number(fraction + "0".repeat(9 - fraction.length()));
    return LocalTime.of(hour, number(parts.group(8)), number(parts.group(9)), nanos);
  }

  private static @Nullable ZoneOffset offset(@Nullable String text) {
    if (text == null) {
      return null;
    }
    return Character.isLetter(text.charAt(0)) ? ZoneOffset.UTC : ZoneOffset.of(text);
  }

  private static int number(@Nullable String digits) {
    return digits == null ? 0 : Integer.parseInt(digits);
  }

  private static boolean isDigits(String part) {
    return Character.isDigit(part.charAt(0));
  }
}
