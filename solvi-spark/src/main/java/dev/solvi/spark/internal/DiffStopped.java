package dev.solvi.spark.internal;

import dev.solvi.engine.internal.protocol.GoalResult;

/** Ends a diff with a result that is worded for the user. No retry would change it. */
final class DiffStopped extends RuntimeException {
  private final transient GoalResult result;

  /** The exception has no message, as the result may hold what the user asked to be shown. */
  DiffStopped(GoalResult result) {
    this.result = result;
  }

  DiffStopped(String why) {
    this(GoalResult.broken(why));
  }

  GoalResult result() {
    return result;
  }
}
