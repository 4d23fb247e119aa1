package dev.solvi.dmn.internal.model;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.json.TypedText;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.chrono.ChronoPeriod;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.util.Date;
import org.jspecify.annotations.Nullable;

/** Reads and writes FEEL's dates, times and durations, as those of {@code java.time}. */
public final class FeelTimes {
  private FeelTimes() {}

  /** Returns null if the text is no value of that kind. */
  public static @Nullable Object parse(String text, DmnType.Kind kind) {
    try {
      return switch (kind) {
        case DATE -> LocalDate.parse(text);
        case TIME -> DateTimeFormatter.ISO_TIME.parseBest(text, OffsetTime::from, LocalTime::from);
        case DATE_TIME -> dateAndTime(text);
        case DAYS -> Duration.parse(text);
        case MONTHS -> text.matches("[-+P\\dYM]+") ? Period.parse(text).normalized() : null;
        default -> null;
      };
    } catch (DateTimeException | ArithmeticException e) {
      return null;
    }
  }

  private static Object dateAndTime(String text) {
    int at = text.indexOf('@');
    if (at > 0) {
      return LocalDateTime.parse(text.substring(0, at)).atZone(ZoneId.of(text.substring(at + 1)));
    }
    return text.contains("T")
        ? DateTimeFormatter.ISO_DATE_TIME.parseBest(text, ZonedDateTime::from, LocalDateTime::from)
        : LocalDate.parse(text).atStartOfDay();
  }

  public static String sample(DmnType.Kind kind) {
    return switch (kind) {
      case DATE -> "a date like \"2026-01-31\"";
      case TIME -> "a time like \"09:00:00\"";
      case DAYS -> "a duration like \"P1DT2H\"";
      case MONTHS -> "a duration like \"P1Y6M\"";
      default -> "a date and time like \"2026-01-31T09:00:00\"";
    };
  }

  /**
   * Returns an engine's value as a text that agrees with its other spellings; null if it is no
   * time.
   */
  @SuppressWarnings("JavaUtilDate") // Camunda gives one
  public static @Nullable JsonNode written(Object value) {
    if (value instanceof LocalDate date) {
      return typed(date.toString(), date, DmnType.Kind.DATE);
    } else if (value instanceof LocalTime || value instanceof OffsetTime) {
      return typed(
          DateTimeFormatter.ISO_TIME.format((TemporalAccessor) value), value, DmnType.Kind.TIME);
    } else if (value instanceof LocalDateTime || value instanceof ZonedDateTime) {
      return typed(
          DateTimeFormatter.ISO_DATE_TIME.format((TemporalAccessor) value),
          value,
          DmnType.Kind.DATE_TIME);
    } else if (value instanceof OffsetDateTime time) {
      return written(time.toZonedDateTime());
    } else if (value instanceof Date date) {
      return written(
          LocalDateTime.ofInstant(Instant.ofEpochMilli(date.getTime()), ZoneId.systemDefault()));
    } else if (value instanceof Duration duration) {
      return typed(duration.toString(), duration, DmnType.Kind.DAYS);
    } else if (value instanceof ChronoPeriod period) {
      Period months =
          Period.ofMonths((int) (12 * period.get(ChronoUnit.YEARS) + period.get(ChronoUnit.MONTHS)))
              .normalized();
      return typed(months.isZero() ? "P0M" : months.toString(), months, DmnType.Kind.MONTHS);
    }
    return null;
  }

  private static JsonNode typed(String text, Object value, DmnType.Kind kind) {
    return new TypedText(
        text,
        value,
        other -> {
          Object read = parse(other, kind);
          return (value instanceof ZonedDateTime time && read instanceof ZonedDateTime same)
              ? time.toOffsetDateTime().equals(same.toOffsetDateTime())
              : value.equals(read);
        });
  }
}
