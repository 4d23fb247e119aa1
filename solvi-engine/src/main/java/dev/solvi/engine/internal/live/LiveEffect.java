package dev.solvi.engine.internal.live;

/**
 * What code was about to do when it was stopped. It holds no address, URL or other value.
 *
 * @param location the project's line that made the call, such as {@code Loan.java:52}; empty if
 *     none is known
 * @param inAnInitialiser whether one of the project's classes was being initialised
 */
public record LiveEffect(Kind kind, String location, boolean inAnInitialiser) {
  /** The next steps, after any message about an effect. */
  public static final String ADVICE =
      "watch that collaborator (recorder.watch, or solvi.watch), or set solvi.allowLive";

  /** What it would have reached. */
  public enum Kind {
    SOCKET("uses a socket"),
    DATABASE("uses a database that is not in memory"),
    HOST_NAME("looks up a host name"),
    PROCESS("starts a process"),
    /** Nothing was run, since an effect could not have been stopped. */
    UNKNOWN("cannot be kept from live systems, as this JVM takes no hooks");

    private final String text;

    Kind(String text) {
      this.text = text;
    }
  }

  /** Returns what was done without the place, such as "uses a socket". */
  public String what() {
    return kind.text + (inAnInitialiser ? " in a static initialiser" : "");
  }

  /** Says that a run was stopped, why, and what to do. */
  public String withAdvice() {
    return "was stopped, as it " + this + "; " + ADVICE;
  }

  @Override
  public String toString() {
    return what() + (location.isEmpty() ? "" : " at " + location);
  }
}
