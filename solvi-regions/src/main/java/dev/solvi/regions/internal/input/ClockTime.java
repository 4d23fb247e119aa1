package dev.solvi.regions.internal.input;

import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import dev.solvi.regions.internal.term.Timeline;
import dev.solvi.regions.internal.term.Variable;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;

/**
 * What the decision's clock shows besides its date. It is varied once the code looks at it.
 *
 * @param offset from UTC, in minutes
 */
public record ClockTime(TimeOfDay time, Variable offset) {
  private static final int MINUTE = 60;

  static ClockTime of(SymbolicInputDomain domain, ZonedDateTime seed) {
    var place = new SymbolicInputLocation("the clock", "now", List.of(), List.of());
    int most = ZoneOffset.MAX.getTotalSeconds() / MINUTE;
    domain.describe(place, "any time of day, at any offset from UTC");
    return new ClockTime(
        TimeOfDay.of(domain, place, seed.toLocalTime()),
        domain.part(place, "offset", -most, most, minutesOf(seed)));
  }

  private static int minutesOf(ZonedDateTime time) {
    return time.getOffset().getTotalSeconds() / MINUTE;
  }

  /** Returns the seconds of what {@code now} gives on a date, as an instant or as a local time. */
  public Term seconds(Term date, Class<?> type) {
    Term local = Terms.add(Timeline.startOf(date), time.seconds());
    return type == Instant.class
        ? Terms.subtract(local, Timeline.times(Terms.of(offset), Duration.ofMinutes(1)))
        : local;
  }

  public ZonedDateTime on(LocalDate date, Assignment input) {
    return ZonedDateTime.of(
        date, time.in(input), ZoneOffset.ofTotalSeconds((Integer) input.get(offset) * MINUTE));
  }

  public void read(ZonedDateTime clock, Map<Variable, Object> values) {
    time.read(clock.toLocalTime(), values);
    values.put(offset, minutesOf(clock));
  }
}
