package dev.solvi.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.platform.commons.annotation.Testable;

/**
 * Makes a class stand for the module's case files, with one test for each case and each corpus.
 *
 * <pre>
 * &#64;SolviCases
 * class CasesTest {}
 * </pre>
 *
 * <p>The class is never instantiated. Name it as Surefire expects of a test. The cases run in the
 * JVM of the tests, so a debugger stops in them, and a case that hangs or exits takes it along.
 */
@Testable
@Documented
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
public @interface SolviCases {
  /**
   * Case files and corpora, or folders to search, relative to the module's folder. By default
   * {@code src/test} and {@code src/main}.
   */
  String[] value() default {};

  /** A catalog class, such as {@code com.acme.Leave}: the subject where a file names none. */
  String task() default "";

  /** A static method that builds a system, such as {@code com.acme.Systems#leave}; likewise. */
  String system() default "";

  /** Any method, such as {@code com.acme.Payments#authorize}; likewise. */
  String method() default "";

  /**
   * A DMN model on the class path, such as {@code credit.dmn}, for the files that name no subject.
   * It takes solvi-dmn and an engine among the dependencies.
   */
  String dmn() default "";
}
