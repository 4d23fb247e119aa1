package dev.solvi.engine.internal.run;

import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.running.RunningDecision;
import dev.solvi.engine.internal.subject.SubjectException;
import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;

/**
 * The clock that receivers are built with. They are built once, and it shows the time of the
 * decision that reads it. It stops a decision that has none.
 */
public final class DecisionClock extends Clock {
  DecisionClock() {}

  @Override
  public ZoneId getZone() {
    RunningDecision decision = RunningDecision.current();
    ZonedDateTime time = decision == null ? null : decision.query().clock();
    return time == null ? ZoneOffset.UTC : time.getZone();
  }

  @Override
  public Instant instant() {
    RunningDecision decision = RunningDecision.current();
    if (decision == null) {
      return Instant.now();
    }
    if (decision.isMistakable()) {
      throw new IllegalStateException("solvi cannot tell whose time to show, and will ask again");
    }
    ZonedDateTime time = decision.query().clock();
    if (time == null) {
      String problem = SubjectException.needsATime("the code").getMessage();
      decision.stop(new Outcome.Failed(Outcome.Failed.Reason.NO_TIME, problem, null));
      return Instant.now();
    }
    decision.fresh().noteTimeRead();
    return time.toInstant();
  }

  @Override
  public Clock withZone(ZoneId zone) {
    InstantSource source = () -> instant();
    return source.withZone(zone);
  }
}
