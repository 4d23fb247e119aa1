package dev.solvi.internal.json;

import static java.util.Objects.requireNonNullElse;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.regex.Pattern;

/** Reads instants as people, logs and databases write them. */
public final class Times {
  private static final Pattern SHORT_OFFSET =
      Pattern.compile("(T[\\d:.]+) ?([+-]\\d\\d)(\\d\\d)?$");

  private static final String PLAIN = "0000-00-00T00:00:00";

  private Times() {}

  /**
   * Parses ISO text with an offset, which may have a space for its "T" and be {@code +0200} or
   * {@code +02}.
   *
   * @throws DateTimeParseException if it is none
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

  /** Reads what {@link Instant#toString} wrote. The JDK's parser would take a seventh of a diff. */
  public static Instant instant(String text) {
    int digits = text.length() - PLAIN.length() - ".Z".length();
    boolean plain = digits >= -1 && digits <= 9 && digits != 0 && text.endsWith("Z");
    for (int i = 0; plain && i < text.length() - 1; i++) {
      char wanted = i < PLAIN.length() ? PLAIN.charAt(i) : i == PLAIN.length() ? '.' : '0';
      plain =
          wanted == '0'
              ? (text.charAt(i) >= '0' && text.charAt(i) <= '9')
              : text.charAt(i) == wanted;
    }
    if (!plain) {
      return Instant.parse(text);
    }
    int nanos = digits < 0 ? 0 : number(text, PLAIN.length() + 1, digits);
    for (int i = digits; i < 9; i++) {
      nanos *= 10;
    }
    try {
      return LocalDateTime.of(
              number(text, 0, 4),
              number(text, 5, 2),
              number(text, 8, 2),
              number(text, 11, 2),
              number(text, 14, 2),
              number(text, 17, 2),
              nanos)
          .toInstant(ZoneOffset.UTC);
    } catch (DateTimeException unusual) {
      return Instant.parse(text); // which knows of leap seconds and 24:00, and words the complaint
    }
  }

  private static int number(String text, int start, int digits) {
    return Integer.parseInt(text, start, start + digits, 10);
  }
}
