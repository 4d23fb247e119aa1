package dev.solvi.regions.internal.input;

import static java.time.temporal.ChronoField.NANO_OF_SECOND;

import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import dev.solvi.regions.internal.term.Timeline;
import dev.solvi.regions.internal.term.Variable;
import java.time.Duration;
import java.time.LocalTime;
import java.util.Map;

/** The variables for the part of a time that is less than a day. */
public record TimeOfDay(Variable second, Variable nano) {
  private static final int LAST_NANO = 999_999_999;

  static TimeOfDay of(SymbolicInputDomain domain, SymbolicInputLocation place, LocalTime seed) {
    return new TimeOfDay(
        domain.part(place, "second", 0, Timeline.SECONDS_A_DAY - 1, seed.toSecondOfDay()),
        domain.part(place, "nano", 0, LAST_NANO, seed.get(NANO_OF_SECOND)));
  }

  /** Returns the seconds since midnight. */
  public Term seconds() {
    return Terms.add(
        Timeline.times(Terms.of(second), Duration.ofSeconds(1)),
        Timeline.times(Terms.of(nano), Duration.ofNanos(1)));
  }

  public LocalTime in(Assignment input) {
    return LocalTime.ofSecondOfDay((Integer) input.get(second)).withNano((Integer) input.get(nano));
  }

  public void read(LocalTime time, Map<Variable, Object> values) {
    values.put(second, time.toSecondOfDay());
    values.put(nano, time.get(NANO_OF_SECOND));
  }
}
