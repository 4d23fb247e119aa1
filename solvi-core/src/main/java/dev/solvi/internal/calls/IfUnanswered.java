package dev.solvi.internal.calls;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Words the lack of an answer, for a call of solvi's own that the user's code does not show. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface IfUnanswered {
  /** The message, in which {@code %1$s} stands for the collaborator's name. */
  String value();
}
