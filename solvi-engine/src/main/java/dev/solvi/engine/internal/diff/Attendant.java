package dev.solvi.engine.internal.diff;

import org.jspecify.annotations.Nullable;

/** Stands by each thread that runs the user's code, in case the JVM does not survive it. */
public interface Attendant {
  /** For a run that nobody could restart. */
  Attendant NONE = item -> null;

  /**
   * Announces this thread's work: on the row with this index, on {@link Death#LOADING}, or {@link
   * Death#IDLE}.
   *
   * @return null to go ahead, or else how that work ended an earlier JVM
   */
  @Nullable String enter(int item);
}
