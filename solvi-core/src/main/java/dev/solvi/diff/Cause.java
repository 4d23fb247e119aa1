package dev.solvi.diff;

/** A step at which a difference starts. */
public record Cause(String name, Why why) {

  /** What is different about the step. */
  public enum Why {
    /** It has another fingerprint. */
    CODE,
    /** It has another model. */
    MODEL,
    /** It exists only in the later catalog. */
    NEW,
    /** It exists only in the earlier catalog. */
    REMOVED,
    /** It has the same code, model and inputs, so something in it is random or external. */
    UNSTABLE
  }
}
