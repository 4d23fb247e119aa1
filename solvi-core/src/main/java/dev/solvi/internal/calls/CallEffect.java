package dev.solvi.internal.calls;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** What a call does to the world, which decides how a re-run answers and compares it. */
public enum CallEffect {
  /** It is answered by its exact arguments. To make it, or not to, is no change. */
  READ,
  /** It is compared. With other arguments it is a change, and still gets its answer. */
  WRITE,
  /** It may do both, so it is answered as a read and compared as a write. */
  READ_AND_WRITE,
  /**
   * Its name does not tell. It counts as both, until the user says which, or gives it a default.
   */
  UNCLEAR,
  /** It only logs or measures. It needs no record, and is not compared. */
  NONE;

  /** Says so for a method of one of solvi's own adapters, whatever its name suggests. */
  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.METHOD)
  public @interface Declared {
    CallEffect value();
  }
}
