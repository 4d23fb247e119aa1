package dev.solvi.engine.internal.time;

import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.running.RunningDecision;
import java.io.Serializable;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The system clock as the project sees it: at the decision's time, or else at the real one. */
public final class ProjectClock extends Clock implements Serializable {
  private static final long serialVersionUID = 1;
  private static final Class<?> SYSTEM = Clock.systemUTC().getClass();

  /** Null for the default zone, which goes by the decision. */
  private final @Nullable ZoneId zone;

  ProjectClock(@Nullable ZoneId zone) {
    this.zone = zone;
  }

  /** Follows each read of a field, which a library or an earlier test may have filled. */
  public static @Nullable Clock inPlaceOf(@Nullable Clock clock) {
    return clock != null && SYSTEM.isInstance(clock) ? new ProjectClock(clock.getZone()) : clock;
  }

  static Instant now() {
    RunningDecision decision = RunningDecision.current();
    return decision == null ? Instant.now() : decision.readTime();
  }

  @Override
  public Instant instant() {
    return now();
  }

  @Override
  public ZoneId getZone() {
    return zone == null ? ProjectZone.current() : requireNonNull(ProjectZone.inPlaceOf(zone));
  }

  @Override
  public Clock withZone(ZoneId other) {
    return new ProjectClock(requireNonNull(other, "zone"));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ProjectClock clock && Objects.equals(zone, clock.zone);
  }

  @Override
  public int hashCode() {
    return Objects.hashCode(zone);
  }

  @Override
  public String toString() {
    return "SystemClock[" + getZone() + "]";
  }
}
