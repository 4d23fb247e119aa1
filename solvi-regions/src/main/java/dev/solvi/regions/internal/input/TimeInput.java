package dev.solvi.regions.internal.input;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.bind.Binder;
import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import dev.solvi.regions.internal.term.Timeline;
import dev.solvi.regions.internal.term.Variable;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An {@code Instant}, a {@code LocalDateTime}, a {@code LocalTime} or a {@code Duration}: whole
 * days, and the rest.
 *
 * @param date of an instant in UTC, or of a local time; null for the other types
 * @param days a duration's, or those by which an instant lies beyond the ends of {@code LocalDate};
 *     null for the other types
 */
record TimeInput(
    String name, Class<?> type, @Nullable Variable date, @Nullable Variable days, TimeOfDay rest)
    implements SymbolicInput {

  /** An instant reaches one leap year further than a date. */
  private static final int DAYS_BEYOND = 366;

  private static final BigDecimal DAY = BigDecimal.valueOf(Timeline.SECONDS_A_DAY);

  static TimeInput of(SymbolicInputDomain domain, SymbolicInputLocation place, Class<?> type) {
    List<BigDecimal> samples =
        place.values().stream().flatMap(each -> secondsIn(each, type).stream()).toList();
    BigDecimal seed = samples.isEmpty() ? DAY.divide(BigDecimal.valueOf(2)) : samples.get(0);
    Variable date = null;
    Variable days = null;
    if (type == Instant.class || type == LocalDateTime.class) {
      List<JsonNode> dates =
          samples.stream().map(each -> Binder.standard().write(nearestDate(each))).toList();
      date =
          domain.scalar(
              new SymbolicInputLocation(place.id(), place.name(), place.keys(), dates),
              LocalDate.class);
      domain.describe(place, "at any time of day");
    } else {
      domain.describe(place, "any " + type.getSimpleName());
    }
    if (type == Instant.class && !domain.hasARange(place)) {
      days = domain.part(place, "days", -DAYS_BEYOND, DAYS_BEYOND, 0);
    } else if (type == Duration.class) {
      long most = Long.MAX_VALUE / Timeline.SECONDS_A_DAY;
      days = domain.part(place, "days", -most - 1, most, daysIn(seed));
    }
    return new TimeInput(
        place.name(), type, date, days, TimeOfDay.of(domain, place, timeOfDay(seed)));
  }

  private static Optional<BigDecimal> secondsIn(JsonNode value, Class<?> type) {
    return ScalarInput.plain(value, type).map(Timeline::secondsOf);
  }

  private static long daysIn(BigDecimal seconds) {
    return seconds.divide(DAY, 0, RoundingMode.FLOOR).longValueExact();
  }

  private static LocalDate nearestDate(BigDecimal seconds) {
    long day = Math.min(daysIn(seconds), LocalDate.MAX.toEpochDay());
    return LocalDate.ofEpochDay(Math.max(day, LocalDate.MIN.toEpochDay()));
  }

  private static LocalTime timeOfDay(BigDecimal seconds) {
    BigDecimal rest = seconds.subtract(DAY.multiply(BigDecimal.valueOf(daysIn(seconds))));
    return (LocalTime) Timeline.at(rest, LocalTime.class);
  }

  private Term seconds() {
    Term seconds = rest.seconds();
    if (date != null) {
      seconds = Terms.add(Timeline.startOf(Terms.of(date)), seconds);
    }
    if (days != null) {
      seconds = Terms.add(Timeline.times(Terms.of(days), Duration.ofDays(1)), seconds);
    }
    if (type == Duration.class) {
      // Its first and its last day are not whole.
      Term least = Terms.of(Timeline.secondsOf(Duration.ofSeconds(Long.MIN_VALUE)));
      Term most = Terms.of(Timeline.secondsOf(Duration.ofSeconds(Long.MAX_VALUE, 999_999_999)));
      seconds =
          Terms.choose(
              Conditions.less(most, seconds),
              most,
              Terms.choose(Conditions.less(seconds, least), least, seconds));
    }
    return Terms.named(seconds, name.replace("%", "%%"));
  }

  private Object in(Assignment input) {
    return ConcolicValue.typed(input.valueOf(seconds()), type);
  }

  @Override
  public ConcolicValue build(SymbolicMachine machine) {
    return machine.value(seconds(), type);
  }

  @Override
  public JsonNode json(Assignment input) {
    return Binder.standard().write(in(input));
  }

  @Override
  public String source(Assignment input, JavaLiterals literals) {
    return literals.scalar(in(input));
  }

  @Override
  public boolean read(JsonNode value, Map<Variable, Object> values) {
    BigDecimal seconds = secondsIn(value, type).orElse(null);
    if (seconds == null) {
      return false;
    }
    rest.read(timeOfDay(seconds), values);
    if (date != null) {
      LocalDate nearest = nearestDate(seconds);
      values.put(date, nearest);
      if (days != null) {
        values.put(days, (int) (daysIn(seconds) - nearest.toEpochDay()));
      }
      return date.admits(nearest);
    }
    if (days != null) {
      values.put(days, daysIn(seconds));
    }
    return true;
  }
}
