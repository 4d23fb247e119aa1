package dev.solvi.regions.internal.term;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Set;

/**
 * Times and durations as decimal numbers of seconds, which is the sort of their terms. An instant
 * and a local date with a time count from 1970, and a time of day from midnight.
 */
public final class Timeline {
  public static final int SECONDS_A_DAY = 86_400;
  private static final int NANO_DIGITS = 9;
  private static final Set<Class<?>> TYPES =
      Set.of(Instant.class, LocalDateTime.class, LocalTime.class, Duration.class);

  private Timeline() {}

  public static boolean includes(Class<?> type) {
    return TYPES.contains(type);
  }

  public static BigDecimal secondsOf(Object time) {
    if (time instanceof Instant instant) {
      return seconds(instant.getEpochSecond(), instant.getNano());
    } else if (time instanceof LocalDateTime local) {
      return secondsOf(local.toInstant(ZoneOffset.UTC));
    } else if (time instanceof LocalTime ofDay) {
      return BigDecimal.valueOf(ofDay.toNanoOfDay(), NANO_DIGITS);
    }
    var duration = (Duration) time;
    return seconds(duration.toSeconds(), duration.toNanosPart());
  }

  private static BigDecimal seconds(long whole, int nanos) {
    return BigDecimal.valueOf(whole).add(BigDecimal.valueOf(nanos, NANO_DIGITS));
  }

  /** Returns the value of a type at so many seconds, and throws if the type ends before that. */
  public static Object at(BigDecimal seconds, Class<?> type) {
    BigDecimal floor = seconds.setScale(0, RoundingMode.FLOOR);
    long whole = floor.longValueExact();
    int nanos = seconds.subtract(floor).movePointRight(NANO_DIGITS).intValueExact();
    if (type == Instant.class) {
      return Instant.ofEpochSecond(whole, nanos);
    } else if (type == LocalDateTime.class) {
      return LocalDateTime.ofEpochSecond(whole, nanos, ZoneOffset.UTC);
    }
    return type == LocalTime.class
        ? LocalTime.ofSecondOfDay(whole).withNano(nanos)
        : Duration.ofSeconds(whole, nanos);
  }

  /** Returns the seconds in a whole number of units. */
  public static Term times(Term count, Duration unit) {
    Term length = Terms.of(secondsOf(unit).stripTrailingZeros().add(BigDecimal.ZERO));
    return Terms.multiply(Terms.convert(count, Sort.DECIMAL), length);
  }

  /** Returns the seconds from 1970 to the start of a date. */
  public static Term startOf(Term date) {
    return times(Terms.convert(date, Sort.LONG), Duration.ofDays(1));
  }

  /** Returns how many whole units so many seconds are, as a decimal. */
  public static Term count(Term seconds, Duration unit, RoundingMode mode) {
    Term length = Terms.of(secondsOf(unit));
    return Terms.detailed(Op.ROUND, Sort.DECIMAL, new Rounding(0, mode), seconds, length);
  }

  /** Rounds down to a whole number of units. */
  public static Term floor(Term seconds, Duration unit) {
    return times(count(seconds, unit, RoundingMode.FLOOR), unit);
  }
}
