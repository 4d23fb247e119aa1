package dev.solvi.engine.internal.coverage;

/**
 * Two values that the code held against each other. A divisor is held against zero. They may be the
 * user's own objects, so no method is called on one whose class is not known.
 *
 * @param key tells this meeting from the run's others, and is the same in another run that has it
 */
public record ComparedValues(long key, Object left, Object right) {
  /** Stands on the left for a value that could not be seen. */
  public static final Object UNKNOWN = new Object();

  /** Stands on the right for the contents of an empty collection. */
  public static final Object NOTHING = new Object();
}
