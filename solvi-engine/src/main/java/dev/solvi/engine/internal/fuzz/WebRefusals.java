package dev.solvi.engine.internal.fuzz;

import dev.solvi.internal.bind.Types;
import java.lang.annotation.Annotation;

/**
 * Knows the exceptions by which a service says no. All goes by name, since a library may be
 * missing.
 */
final class WebRefusals {
  private WebRefusals() {}

  /** Whether it is a failed validation of an argument, or stands for a status from 400 to 499. */
  static boolean isOne(Throwable thrown) {
    Class<?> type = thrown.getClass();
    try {
      if (Types.extendsNamed(type, "jakarta.validation.ConstraintViolationException")) {
        return true;
      } else if (Types.extendsNamed(type, "org.springframework.web.ErrorResponseException")) {
        return isAClientError(type.getMethod("getStatusCode").invoke(thrown));
      }
      for (Class<?> each = type; each != null; each = each.getSuperclass()) {
        for (Annotation annotation : each.getAnnotations()) {
          Class<?> kind = annotation.annotationType();
          if (kind.getName().equals("org.springframework.web.bind.annotation.ResponseStatus")) {
            return isAClientError(kind.getMethod("value").invoke(annotation))
                || isAClientError(kind.getMethod("code").invoke(annotation));
          }
        }
      }
    } catch (ReflectiveOperationException ignored) {
      // It is then a finding, which the user can list in "rejects".
    }
    return false;
  }

  /** A status is spelt as {@code 404 NOT_FOUND}, or as its number. */
  private static boolean isAClientError(Object status) {
    return String.valueOf(status).matches("4\\d\\d\\b.*");
  }
}
