package dev.solvi.engine.internal.model;

import static java.time.temporal.ChronoField.NANO_OF_SECOND;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;

/**
 * Tells whether a recorded time and a re-run's are the same stamp, read a moment apart.
 *
 * <p>They are if the re-run's is the time that it was shown, perhaps cut short and moved by a round
 * amount, and the recorded one is the same of a time within the decision's span.
 */
record FreshStamps(Instant shown, DecisionSpan span) {
  private static final List<ChronoUnit> CUTS =
      List.of(
          ChronoUnit.NANOS,
          ChronoUnit.MICROS,
          ChronoUnit.MILLIS,
          ChronoUnit.SECONDS,
          ChronoUnit.MINUTES);
  private static final long ROUND_NANOS = 100_000_000;

  /**
   * When the recorded decision must have read the time.
   *
   * @param isEvident whether the re-run's value has the odd digits of the time that it was shown. A
   *     round one could as well be a constant
   */
  record Reading(Instant time, boolean isEvident) {}

  Optional<Reading> explain(WrittenTime recorded, WrittenTime actual) {
    Duration later = actual.until(recorded);
    for (ChronoUnit cut : CUTS) {
      Instant base = shown.truncatedTo(cut);
      Instant read = base.plus(later);
      if (isCutTo(cut, actual)
          && isCutTo(cut, recorded)
          && (actual.value().get(NANO_OF_SECOND) - base.get(NANO_OF_SECOND)) % ROUND_NANOS == 0
          && !read.isBefore(span.from().truncatedTo(cut))
          && !read.isAfter(span.to())) {
        return Optional.of(new Reading(read, base.get(NANO_OF_SECOND) % ROUND_NANOS != 0));
      }
    }
    return Optional.empty();
  }

  private static boolean isCutTo(ChronoUnit cut, WrittenTime time) {
    return time.value().truncatedTo(cut).equals(time.value());
  }
}
