package dev.solvi.engine.internal.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.text.TimeParser;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Date;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads a time of a known class as other systems write it: Jackson's arrays and numbers, Mongo's
 * {@code $date}, and a warehouse's text. Nothing is rounded or cut off to make it fit.
 */
public final class TimeSpellings {
  private static final Set<Class<?>> ZONED = Set.of(OffsetDateTime.class, ZonedDateTime.class);
  private static final Set<Class<?>> LOCAL =
      Set.of(
          LocalDate.class, LocalDateTime.class, LocalTime.class, YearMonth.class, Duration.class);
  private static final Pattern UTC = Pattern.compile(" (UTC|Z)$");

  /** Seconds since 1970 have ten digits from 2001 on, and reach this in 2103. */
  private static final long LAST_SECOND = 4_200_000_000L;

  private static final long BILLION = 1_000_000_000L;

  private TimeSpellings() {}

  public static boolean isATime(Class<?> type) {
    return type == Instant.class || type == Date.class || isZoned(type) || LOCAL.contains(type);
  }

  public static boolean isZoned(Class<?> type) {
    return ZONED.contains(type);
  }

  /** Whether a value names a moment, and says nothing of the offset that it had. */
  public static boolean lacksAnOffset(JsonNode value) {
    return !value.isTextual() || value.textValue().endsWith(" UTC") || numberIn(value) != null;
  }

  /**
   * Returns the value that is meant, or null if there is not exactly one. A {@code Date} is given
   * as an {@code Instant}, and a moment without an offset is in UTC.
   */
  public static @Nullable Object read(JsonNode value, Class<?> type) {
    try {
      if (value.size() == 1 && value.has("$date")) {
        Instant moment = mongoDate(value.get("$date"));
        return moment == null ? null : as(moment.atZone(ZoneOffset.UTC), type);
      } else if (value.isArray()) {
        return ofFields(value, type);
      } else if (type == Duration.class) {
        return duration(value);
      } else if (LOCAL.contains(type)) {
        return value.isTextual() ? local(value.textValue(), type) : null;
      }
      ZonedDateTime moment = moment(value, type == Date.class);
      return moment == null ? null : as(moment, type);
    } catch (DateTimeException | ArithmeticException noTime) {
      return null;
    }
  }

  /** Returns a value that {@link #read} gave, as solvi writes it. */
  public static JsonNode spell(Object time) {
    return TextNode.valueOf(time.toString());
  }

  private static @Nullable ZonedDateTime moment(JsonNode value, boolean inMillis) {
    BigDecimal number = numberIn(value);
    if (number != null) {
      Instant moment =
          inMillis && value.isIntegralNumber()
              ? Instant.ofEpochMilli(number.longValueExact())
              : sinceTheEpoch(number);
      return moment == null ? null : moment.atZone(ZoneOffset.UTC);
    }
    return value.isTextual()
        ? TimeParser.parse(UTC.matcher(value.textValue()).replaceFirst("Z"))
        : null;
  }

  private static @Nullable BigDecimal numberIn(JsonNode value) {
    if (!value.isTextual()) {
      return Json.isFinite(value) ? value.decimalValue() : null;
    }
    String text = value.textValue();
    return text.length() > 9 && text.indexOf(':') < 0 && text.indexOf('-', 1) < 0
        ? JsonReader.decimal(text)
        : null;
  }

  /** The size of a number tells its unit. Jackson writes seconds with nine decimals. */
  private static @Nullable Instant sinceTheEpoch(BigDecimal count) {
    if (count.scale() == 9 || count.signum() == 0) {
      return ofSeconds(count);
    }
    for (int digits = 0; digits <= 9; digits += 3) {
      BigDecimal seconds = count.movePointLeft(digits);
      double size = seconds.doubleValue();
      // Milliseconds also reach back to birthdays, but not the last day of 9999 in seconds.
      boolean fits =
          digits == 3
              ? Math.abs(size) >= 1e8 && Math.abs(size) < 1e10 && (long) (size / 1e3) != 253_402
              : size >= BILLION && size < LAST_SECOND;
      if (fits) {
        return ofSeconds(seconds);
      }
    }
    return null;
  }

  private static Instant ofSeconds(BigDecimal seconds) {
    return Instant.ofEpochSecond(
        seconds.toBigInteger().longValueExact(),
        seconds.remainder(BigDecimal.ONE).movePointRight(9).longValueExact());
  }

  private static @Nullable Instant mongoDate(JsonNode value) {
    if (value.isTextual()) {
      return TimeParser.parse(value.textValue()).toInstant();
    }
    JsonNode millis = value.size() == 1 ? value.path("$numberLong") : value;
    BigDecimal count = JsonReader.decimal(millis.asText());
    return count == null ? null : Instant.ofEpochMilli(count.longValueExact());
  }

  private static @Nullable Object as(ZonedDateTime moment, Class<?> type) {
    if (type == LocalDate.class) {
      return moment.toLocalTime().equals(LocalTime.MIDNIGHT) ? moment.toLocalDate() : null;
    } else if (type == LocalDateTime.class) {
      return moment.toLocalDateTime();
    } else if (isZoned(type)) {
      return type == ZonedDateTime.class ? moment : moment.toOffsetDateTime();
    }
    return LOCAL.contains(type) ? null : moment.toInstant();
  }

  private static @Nullable Object local(String text, Class<?> type) {
    if (type == LocalDateTime.class) {
      return LocalDateTime.parse(text.replace(' ', 'T'));
    }
    return type == LocalDate.class
        ? LocalDate.parse(text)
        : type == LocalTime.class ? LocalTime.parse(text) : YearMonth.parse(text);
  }

  /** A whole number might count seconds or milliseconds. */
  private static @Nullable Duration duration(JsonNode value) {
    if (value.isTextual()) {
      return Duration.parse(value.textValue());
    }
    return value.isBigDecimal() && (value.decimalValue().scale() == 9 || value.doubleValue() == 0)
        ? Duration.between(Instant.EPOCH, ofSeconds(value.decimalValue()))
        : null;
  }

  private static @Nullable Object ofFields(JsonNode array, Class<?> type) {
    int size = array.size();
    var at = new int[7];
    for (int i = 0; i < size; i++) {
      if (size > at.length || !array.get(i).isIntegralNumber() || !array.get(i).canConvertToInt()) {
        return null;
      }
      at[i] = array.get(i).intValue();
    }
    if (type == LocalDateTime.class && size >= 5 && areNanos(at[6])) {
      return LocalDateTime.of(at[0], at[1], at[2], at[3], at[4], at[5], at[6]);
    } else if (type == LocalTime.class && size >= 2 && size <= 4 && areNanos(at[3])) {
      return LocalTime.of(at[0], at[1], at[2], at[3]);
    } else if (type == LocalDate.class && size == 3) {
      return LocalDate.of(at[0], at[1], at[2]);
    }
    return type == YearMonth.class && size == 2 ? YearMonth.of(at[0], at[1]) : null;
  }

  /** Jackson can also be set to write milliseconds in that place. */
  private static boolean areNanos(int fraction) {
    return fraction == 0 || fraction >= 1000;
  }
}
