package dev.solvi.engine.internal.worker;

import dev.solvi.engine.internal.live.LiveSession;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.report.ConsoleLines;
import java.util.List;

/** Fails a goal for the live effects that were refused after their decisions had ended. */
public final class LateEffects {
  private LateEffects() {}

  public static GoalResult addTo(GoalResult result, LiveSession session) {
    List<String> errors = session.lateEffects();
    return errors.isEmpty()
        ? result
        : new ConsoleLines()
            .add(GoalResult.Level.ERROR, errors)
            .after(result, false, "a thread was stopped before a live effect; " + result.summary());
  }
}
