package dev.solvi.engine.internal.diff;

import dev.solvi.engine.internal.model.EnumWords;

/**
 * Where a difference starts.
 *
 * @param name of a step or a method; empty if there is none to name
 * @param location {@code Loan.java:38}; empty if there is none
 */
record ChangeCause(String name, Why why, String location) {
  static final ChangeCause UNKNOWN = new ChangeCause("", Why.UNKNOWN, "");
  static final ChangeCause DRIFT = new ChangeCause("", Why.DRIFT, "");

  /** What is different there. Files have these names in lower case. */
  enum Why {
    CODE("code changed"),
    MODEL("model changed"),
    NEW("new step"),
    REMOVED("step removed"),
    UNSTABLE("unstable, with the same code and inputs"),
    DRIFT("drift: the earlier build does not give the recorded answer either"),
    UNKNOWN("gives another value with the same code, so look at its data or configuration");

    private final String text;

    Why(String text) {
      this.text = text;
    }
  }

  /** Returns the reason as files have it. */
  String word() {
    return EnumWords.of(why);
  }

  /** Returns "riskScore: code changed (Loan.java:38)". */
  String describe() {
    return equals(UNKNOWN)
        ? "cause unknown"
        : (name.isEmpty() ? "" : name + ": ")
            + why.text
            + (location.isEmpty() ? "" : " (" + location + ")");
  }
}
