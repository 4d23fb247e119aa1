package dev.solvi.engine.internal.run;

/** Gives the crash guard for each sort of work that a goal does. */
public interface CrashGuards {
  /** For a run in the caller's own JVM. */
  CrashGuards NONE = new CrashGuards() {};

  /** For the cases or rows of a request's file, by its index. */
  default CrashGuard forFile(int index) {
    return CrashGuard.NONE;
  }

  /** For the decisions of a baseline. */
  default CrashGuard forDecisions() {
    return CrashGuard.NONE;
  }

  /** Returns how many cases or decisions have ended an earlier JVM. */
  default int crashedItems() {
    return 0;
  }

  /** For the variants of all searches. */
  default CrashGuard forVariants() {
    return CrashGuard.NONE;
  }

  /** Names the work from now on for the build's progress; an empty text names none. */
  default void announce(String activity) {}

  default CrashGuard forMutant(int index) {
    return CrashGuard.NONE;
  }

  /**
   * Says how many cases earlier JVMs have run, so that the count of progress goes on from there.
   */
  default void resumeAfter(long cases) {}
}
