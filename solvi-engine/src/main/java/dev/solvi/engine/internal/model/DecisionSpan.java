package dev.solvi.engine.internal.model;

import dev.solvi.Response;
import dev.solvi.internal.diff.CallNotes;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/**
 * When a recorded decision may have read the time, as it took a while. Both ends belong to it.
 *
 * @param isMeasured whether the record says how long it took
 */
public record DecisionSpan(Instant from, Instant to, boolean isMeasured) {
  /** The record's time may be cut to milliseconds, and is read apart from its duration. */
  private static final Duration SLACK = Duration.ofMillis(2);

  private static final Duration UNMEASURED = Duration.ofSeconds(1);

  /** Returns the span of the decision that a query repeats, if it repeats one that has a time. */
  public static Optional<DecisionSpan> of(Query query) {
    Response recorded = query.recorded();
    if (recorded == null || query.clock() == null) {
      return Optional.empty();
    }
    Instant time = recorded.trace().clock().toInstant();
    if (recorded.notes().get(CallNotes.TOOK_MILLIS) instanceof Number took) {
      return Optional.of(
          new DecisionSpan(time, time.plusMillis(took.longValue()).plus(SLACK), true));
    }
    if (CallNotes.isWhole(recorded) && !CallNotes.isLive(recorded)) {
      return Optional.of(new DecisionSpan(time, time, true)); // a build's time stands still
    }
    // A log's line may be written before the decision or after it, and its time cut to seconds.
    boolean logged = !CallNotes.isWhole(recorded) && recorded.trace().steps().isEmpty();
    Instant to =
        time.plus(
            UNMEASURED.multipliedBy(
                logged && time.equals(time.truncatedTo(ChronoUnit.SECONDS)) ? 2 : 1));
    return Optional.of(new DecisionSpan(logged ? time.minus(UNMEASURED) : time, to, false));
  }

  /** Returns the start of the next day, if the decision is known to have lasted until then. */
  public Optional<ZonedDateTime> midnightAfter(ZonedDateTime start) {
    return Optional.of(start.toLocalDate().plusDays(1).atStartOfDay(start.getZone()))
        .filter(midnight -> isMeasured && !midnight.toInstant().isAfter(to));
  }
}
