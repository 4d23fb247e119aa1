package dev.solvi.internal.json;

import static java.util.Objects.requireNonNullElse;

import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.regex.Pattern;

/** Reads instants as people, logs and databases write them. */
public final class Times {
  private static final Pattern SHORT_OFFSET =
      Pattern.compile("(T[\\d:.]+) ?([+-]\\d\\d)(\\d\\d)?$");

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
}
