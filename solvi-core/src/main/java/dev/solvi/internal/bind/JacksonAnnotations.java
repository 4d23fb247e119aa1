package dev.solvi.internal.bind;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Looks for Jackson's annotations by name, so that either major version's can be seen. */
final class JacksonAnnotations {
  private JacksonAnnotations() {}

  /** Returns an annotation from the package on the class or its members, or null. */
  static @Nullable Annotation anyOn(Class<?> type, String packagePrefix) {
    var elements = new ArrayList<AnnotatedElement>(List.of(type));
    Collections.addAll(elements, type.getInterfaces());
    Collections.addAll(elements, type.getDeclaredFields());
    Collections.addAll(elements, type.getMethods());
    Collections.addAll(elements, type.getDeclaredMethods());
    for (AnnotatedElement element : elements) {
      for (Annotation annotation : element.getAnnotations()) {
        if (annotation.annotationType().getName().startsWith(packagePrefix)) {
          return annotation;
        }
      }
    }
    return null;
  }

  /** Refuses a class that only Jackson 3 binds as its author meant. */
  static void refuseJackson3(Class<?> type) {
    Annotation annotation = Types.isPlatform(type) ? null : anyOn(type, "tools.jackson.");
    if (annotation != null) {
      throw new BindException(
          "%s has Jackson 3's @%s, which only your own mapper can honour; name it with \"mapper\""
              .formatted(type.getSimpleName(), annotation.annotationType().getSimpleName()));
    }
  }
}
