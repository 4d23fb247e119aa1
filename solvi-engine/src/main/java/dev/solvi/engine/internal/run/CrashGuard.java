package dev.solvi.engine.internal.run;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Is told what each thread is about to run, so that a time-out or the end of the JVM can be laid at
 * that item, and a new JVM need not meet it again. Thread-safe.
 */
public interface CrashGuard {
  /** The item for reading a file and setting up its subject. */
  int LOADING = -1;

  /** The item for work that is not the user's code, and has no time limit. */
  int IDLE = -2;

  /** For a run in the caller's own JVM, which nobody could restart. */
  CrashGuard NONE = item -> null;

  /**
   * Announces the calling thread's work on an item, on {@link #LOADING}, or {@link #IDLE}.
   *
   * @return null to go ahead, or else how this same item ended an earlier JVM
   */
  @Nullable String enter(int item);

  /** Does the same for an item that may take less time than others. */
  default @Nullable String enter(int item, Duration limit) {
    return enter(item);
  }

  /** Whether it was by outlasting its time limit that an item ended an earlier JVM. */
  default boolean overran(int item) {
    return false;
  }
}
