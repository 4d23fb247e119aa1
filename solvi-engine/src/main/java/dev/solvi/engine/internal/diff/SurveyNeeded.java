package dev.solvi.engine.internal.diff;

import dev.solvi.engine.internal.model.GoalException;

/** Stops a slice that may not read the others, and needs to know something about them. */
final class SurveyNeeded extends GoalException {
  SurveyNeeded() {
    super("the slice waits for a survey of the baseline");
  }
}
