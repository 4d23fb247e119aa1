package dev.solvi;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a part that returns a boolean, which other parts can read as the fact of its name. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Check {
  /**
   * Whether the check overrides rules. A hard check runs first, and unless it is true, each
   * question that it governs gets its forced answer or abstains. It governs a question that
   * requires it, one that {@link #then} names, and, if it has no {@code then}, every question in
   * whose flow it is.
   */
  boolean hard() default false;

  /** The answers that this hard check forces when it is false. */
  Then[] then() default {};
}
