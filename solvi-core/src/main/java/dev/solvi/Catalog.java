package dev.solvi;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a class whose {@link Fact}, {@link Check} and {@link Rule} methods make up a decision.
 *
 * <p>Each such method is a <em>part</em>. It reads facts and inputs by parameter name, and may be
 * static or not, of any visibility, and inherited. A {@link java.time.Clock} parameter gets the
 * instant of the decision. A null or absent value keeps a part from running, unless the parameter
 * is an {@code Optional} or has a {@code @Nullable} annotation.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Catalog {
  /** The name in traces, by default the class's. Set it so that records outlive a rename. */
  String name() default "";

  /**
   * Further packages whose code counts towards fingerprints. The catalog's own jar and everything
   * under its root package, such as {@code com.acme}, always count.
   */
  String[] packages() default {};
}
