package dev.solvi.engine.internal.subject;

import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import org.jspecify.annotations.Nullable;

/**
 * The clock that receivers are built with. They are built once, and it shows the time of whichever
 * case is running.
 */
final class CaseClock extends Clock {
  private volatile @Nullable ZonedDateTime now;
  private volatile boolean missed;

  /** Starts a decision at the case's time, if it has one. */
  void set(@Nullable ZonedDateTime now) {
    this.now = now;
    this.missed = false;
  }

  /** Ends a decision, refusing one that depended on when it was run. */
  void check() {
    if (missed) {
      throw unset("the code");
    }
  }

  static SubjectException unset(String reader) {
    return new SubjectException(
        reader
            + " reads a Clock, so the case or its file needs a time: \"clock\": \"2026-01-31T09:00:00+01:00\"");
  }

  @Override
  public ZoneId getZone() {
    ZonedDateTime time = now;
    return time == null ? ZoneOffset.UTC : time.getZone();
  }

  @Override
  public Instant instant() {
    ZonedDateTime time = now;
    if (time == null) {
      missed = true;
      return Instant.now();
    }
    return time.toInstant();
  }

  @Override
  public Clock withZone(ZoneId zone) {
    InstantSource source = () -> instant();
    return source.withZone(zone);
  }
}
