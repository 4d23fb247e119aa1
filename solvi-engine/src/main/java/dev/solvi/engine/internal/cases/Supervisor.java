package dev.solvi.engine.internal.cases;

import org.jspecify.annotations.Nullable;

/** Stands by while one file is run, in case the JVM does not survive it. */
public interface Supervisor {
  /** For a run in the caller's own JVM, which nobody could restart. */
  Supervisor NONE =
      new Supervisor() {
        @Override
        public boolean isReported(int item) {
          return false;
        }

        @Override
        public @Nullable String enter(int item) {
          return null;
        }
      };

  /** Whether an earlier JVM has already reported this case. */
  boolean isReported(int item);

  /**
   * Announces work on a case, or on {@link Death#LOADING}.
   *
   * @return null to go ahead, or else the error to report in its place
   */
  @Nullable String enter(int item);
}
