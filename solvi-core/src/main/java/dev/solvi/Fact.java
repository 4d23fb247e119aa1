package dev.solvi;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a part that computes the fact of its name. Null or an empty {@code Optional} leaves the
 * fact absent; a {@link Claim} adds a model's confidence or a quote.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Fact {
  /**
   * Whether the value comes from outside, such as a credit bureau. An external fact is called only
   * in live use: a replay takes its recorded value, and a case takes it from {@code given}.
   */
  boolean external() default false;
}
