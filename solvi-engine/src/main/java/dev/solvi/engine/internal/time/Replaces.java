package dev.solvi.engine.internal.time;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks the hook for a method of the JDK that has the same parameters and result. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
@interface Replaces {
  /** The class; by default, the hook's result type. */
  Class<?> in() default void.class;

  /** The method's name, which is {@code <init>} for a constructor. */
  String value();

  /** Whether it is an instance method, whose receiver is the hook's first parameter. */
  boolean onInstance() default false;
}
