package dev.solvi.engine.internal.subject;

import static java.util.Objects.requireNonNullElse;

import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The clock that receivers are built with. They are built once, and it shows the time of whichever
 * case is running.
 */
public final class DecisionClock extends Clock {
  /** One decision's time. */
  private static final class Moment {
    final @Nullable ZonedDateTime time;
    volatile boolean missed;

    Moment(@Nullable ZonedDateTime time) {
      this.time = time;
    }
  }

  @SuppressWarnings("ThreadLocalUsage") // there is one clock for each build that is loaded
  private final ThreadLocal<Moment> onThisThread = new ThreadLocal<>();

  /**
   * For the threads that the user's code starts, which is right as long as one decision runs at a
   * time.
   */
  private volatile Moment latest = new Moment(null);

  /** Runs one decision at its time, and refuses one that has none and yet depends on it. */
  public <T> T at(@Nullable ZonedDateTime now, Supplier<T> work) {
    var moment = new Moment(now);
    onThisThread.set(moment);
    latest = moment;
    T result = work.get();
    if (moment.missed) {
      throw unset("the code");
    }
    return result;
  }

  public static SubjectException unset(String reader) {
    return SubjectException.aboutTheClock(
        reader
            + " reads a Clock, so the case or its file needs a time: \"clock\": \"2026-01-31T09:00:00+01:00\"");
  }

  @Override
  public ZoneId getZone() {
    ZonedDateTime time = requireNonNullElse(onThisThread.get(), latest).time;
    return time == null ? ZoneOffset.UTC : time.getZone();
  }

  @Override
  public Instant instant() {
    Moment moment = requireNonNullElse(onThisThread.get(), latest);
    if (moment.time == null) {
      moment.missed = true;
      return Instant.now();
    }
    return moment.time.toInstant();
  }

  @Override
  public Clock withZone(ZoneId zone) {
    InstantSource source = () -> instant();
    return source.withZone(zone);
  }
}
