package dev.solvi.engine.internal.model;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A time as it stands in a text. One without an offset is read as if in UTC, and one without a date
 * as if on the first day of 1970: only its distance from another of the same form matters.
 *
 * @param start where it starts in the text
 */
record WrittenTime(Form form, Instant value, int start, int end) {
  /** The ways to write a time. */
  enum Form {
    ISO("(\\d{4})-(\\d\\d)-(\\d\\d)[T ](\\d\\d):(\\d\\d)(?::(\\d\\d)(?:[.,](\\d{1,9}))?)?"),
    COMPACT("(\\d{4})(\\d\\d)(\\d\\d)[T_-]?(\\d\\d)(\\d\\d)(?:(\\d\\d)\\.?(\\d{3,9})?)?"),
    TIME_OF_DAY("(?<![:.])(\\d\\d?):(\\d\\d)(?::(\\d\\d)(?:[.,](\\d{1,9}))?)?"),
    EPOCH_SECONDS("(\\d{9,10})(?:\\.(\\d{1,9}))?"),
    EPOCH_MILLIS("(\\d{9,10})(\\d{3})"),
    EPOCH_MICROS("(\\d{9,10})(\\d{6})"),
    EPOCH_NANOS("(\\d{9,10})(\\d{9})");

    @SuppressWarnings("ImmutableEnumChecker") // a pattern is
    private final Pattern pattern;

    Form(String regex) {
      pattern = Pattern.compile("(?<!\\d)" + regex + "(?!\\d)");
    }

    Optional<WrittenTime> at(String text, int start) {
      Matcher found = pattern.matcher(text).useTransparentBounds(true).region(start, text.length());
      try {
        return found.lookingAt()
            ? Optional.of(new WrittenTime(this, valueOf(found), start, found.end()))
            : Optional.empty();
      } catch (DateTimeException noTime) {
        return Optional.empty();
      }
    }

    private Instant valueOf(Matcher found) {
      String fraction = found.group(found.groupCount());
      int nanos = fraction == null ? 0 : Integer.parseInt((fraction + "00000000").substring(0, 9));
      return switch (this) {
        case ISO, COMPACT ->
            LocalDateTime.of(number(found, 1), number(found, 2), number(found, 3), 0, 0)
                .with(LocalTime.of(number(found, 4), number(found, 5), number(found, 6), nanos))
                .toInstant(ZoneOffset.UTC);
        case TIME_OF_DAY ->
            Instant.EPOCH.plusNanos(
                LocalTime.of(number(found, 1), number(found, 2), number(found, 3), nanos)
                    .toNanoOfDay());
        case EPOCH_SECONDS, EPOCH_MILLIS, EPOCH_MICROS, EPOCH_NANOS ->
            Instant.ofEpochSecond(Long.parseLong(found.group(1)), nanos);
      };
    }

    private static int number(Matcher found, int group) {
      return found.group(group) == null ? 0 : Integer.parseInt(found.group(group));
    }
  }

  private static final int LONGEST = 30;

  /** Returns the times in a text that reach a place, or end just before it. */
  static List<WrittenTime> around(String text, int place, int earliest) {
    var times = new ArrayList<WrittenTime>();
    for (int i = Math.max(earliest, place - LONGEST); i <= place && i < text.length(); i++) {
      if (Character.isDigit(text.charAt(i))) {
        for (Form form : Form.values()) {
          form.at(text, i).filter(time -> time.end() >= place).ifPresent(times::add);
        }
      }
    }
    return times;
  }

  /** Returns the text of a number, or of the fields by which Jackson writes a local time. */
  static Optional<String> textOf(JsonNode value) {
    if (value.isIntegralNumber() || value.isBigDecimal()) {
      BigDecimal number = value.decimalValue().stripTrailingZeros();
      return Math.abs(number.scale()) > LONGEST
          ? Optional.empty()
          : Optional.of(number.toPlainString());
    }
    if (!value.isArray() || value.size() < 5 || value.size() > 7) {
      return Optional.empty();
    }
    var fields = new int[7];
    for (int i = 0; i < value.size(); i++) {
      if (!value.get(i).isIntegralNumber() || !value.get(i).canConvertToInt()) {
        return Optional.empty();
      }
      fields[i] = value.get(i).intValue();
    }
    try {
      return Optional.of(
          LocalDateTime.of(
                  fields[0], fields[1], fields[2], fields[3], fields[4], fields[5], fields[6])
              .toString());
    } catch (DateTimeException noTime) {
      return Optional.empty();
    }
  }

  /** Returns how much later another is; for times of day, the shorter way round. */
  Duration until(WrittenTime other) {
    Duration distance = Duration.between(value, other.value);
    return form != Form.TIME_OF_DAY || distance.abs().toHours() < 12
        ? distance
        : distance.plusDays(distance.isNegative() ? 1 : -1);
  }
}
