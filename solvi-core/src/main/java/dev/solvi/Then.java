package dev.solvi;

import java.lang.annotation.Documented;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** An answer that a false hard {@link Check} forces. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({})
public @interface Then {
  /** The name of a {@link Rule}. */
  String question();

  /**
   * The answer as a case would write it: {@code "reject"}, {@code "yes"}, {@code "0"}, {@code
   * "[]"}.
   */
  String answer();
}
