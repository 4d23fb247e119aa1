package dev.solvi.internal.text;

import static java.util.Objects.requireNonNullElse;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads instants as people, logs and databases write them. */
public final class TimeParser {
  private static final Pattern SHORT_OFFSET =
      Pattern.compile("(T[\\d:.]+) ?([+-]\\d\\d)(\\d\\d)?$");

  /** The longest text of an instant, without its "Z". A zero stands for any digit. */
  private static final String SHAPE = "0000-00-00T00:00:00.000000000";

  private static final int DATE_END = SHAPE.indexOf('T');
  private static final int SECONDS_END = SHAPE.indexOf('.');

  private TimeParser() {}

  /**
   * Parses ISO text with an offset, which may have a space for its "T" and be {@code +0200} or
   * {@code +02}.
   *
   * @throws DateTimeParseException if the text is in none of these forms
   */
  public static ZonedDateTime parse(String text) {
    String iso =
        text.length() > 10 && text.charAt(10) == ' '
            ? text.substring(0, 10) + "T" + text.substring(11)
            : text;
    if (iso.endsWith("Z")) {
      return OffsetDateTime.parse(iso).toZonedDateTime();
    }
    return ZonedDateTime.parse(
        SHORT_OFFSET
            .matcher(iso)
            .replaceFirst(offset -> "$1$2:" + requireNonNullElse(offset.group(3), "00")));
  }

  /**
   * Returns the date that a text such as "2026-12-31" spells, and null for any other text. Parsed
   * by hand, as the JDK's parser would make a small catalog's {@code ask} 20% slower.
   */
  public static @Nullable LocalDate plainDate(String text) {
    try {
      return text.length() == DATE_END && hasShape(text, DATE_END) ? date(text) : null;
    } catch (DateTimeException noSuchDay) {
      return null;
    }
  }

  /**
   * Reads what {@link Instant#toString} wrote. Parsed by hand, as the JDK's parser would use a
   * seventh of a diff's time.
   */
  public static Instant instant(String text) {
    int end = text.length() - 1;
    boolean complete = end == SECONDS_END || (end > SECONDS_END + 1 && end <= SHAPE.length());
    if (!complete || !text.endsWith("Z") || !hasShape(text, end)) {
      return Instant.parse(text);
    }
    int nanos = 0;
    for (int i = SECONDS_END + 1; i < SHAPE.length(); i++) {
      nanos = nanos * 10 + (i < end ? text.charAt(i) - '0' : 0);
    }
    try {
      return date(text)
          .atTime(number(text, 11, 2), number(text, 14, 2), number(text, 17, 2), nanos)
          .toInstant(ZoneOffset.UTC);
    } catch (DateTimeException unusual) {
      return Instant.parse(text); // accepts leap seconds and 24:00, and explains any other error
    }
  }

  private static boolean hasShape(String text, int end) {
    for (int i = 0; i < end; i++) {
      char c = text.charAt(i);
      if (SHAPE.charAt(i) == '0' ? (c < '0' || c > '9') : c != SHAPE.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  private static LocalDate date(String text) {
    return LocalDate.of(number(text, 0, 4), number(text, 5, 2), number(text, 8, 2));
  }

  private static int number(String text, int start, int digits) {
    int number = 0;
    for (int i = start; i < start + digits; i++) {
      number = 10 * number + (text.charAt(i) - '0');
    }
    return number;
  }
}
