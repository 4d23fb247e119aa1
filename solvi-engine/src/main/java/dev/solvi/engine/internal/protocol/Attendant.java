package dev.solvi.engine.internal.protocol;

import org.jspecify.annotations.Nullable;

/** Stands by while the user's code runs, in case the JVM does not survive it. Thread-safe. */
public interface Attendant {
  /** For a run in the caller's own JVM, which nobody could restart. */
  Attendant NONE = item -> null;

  /**
   * Announces the calling thread's work on an item, on {@link Death#LOADING}, or {@link
   * Death#IDLE}.
   *
   * @return null to go ahead, or else how this same item ended an earlier JVM
   */
  @Nullable String enter(int item);

  /** Whether it was by outlasting its time limit that an item ended an earlier JVM. */
  default boolean overran(int item) {
    return false;
  }
}
