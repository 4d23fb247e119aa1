package dev.solvi.spring.internal.rerun;

import dev.solvi.spring.internal.beans.SolviSetupException;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanCreationException;
import org.springframework.beans.factory.NoSuchBeanDefinitionException;
import org.springframework.beans.factory.NoUniqueBeanDefinitionException;
import org.springframework.core.NestedExceptionUtils;

/** Words why a bean cannot be built, without Spring's chain of causes. */
final class BuildFailures {
  private BuildFailures() {}

  static String describe(Class<?> type, Throwable failure) {
    String bean = null;
    for (Throwable each = failure; each != null; each = each.getCause()) {
      if (each instanceof SolviSetupException ours) {
        return start(type, bean) + ours.getMessage();
      } else if (each instanceof BeanCreationException creation && creation.getBeanName() != null) {
        bean = creation.getBeanName();
      }
    }
    Throwable cause = NestedExceptionUtils.getMostSpecificCause(failure);
    String message = String.valueOf(cause.getMessage()).lines().findFirst().orElse("");
    if (cause instanceof NoSuchBeanDefinitionException missing
        && !(cause instanceof NoUniqueBeanDefinitionException)) {
      return start(type, bean)
          + "there is no bean %s; if it has a profile or a condition, set those with -D; if it is a library's, list the bean that uses it in solvi.watch"
              .formatted(
                  missing.getBeanName() == null
                      ? missing.getResolvableType()
                      : missing.getBeanName());
    }
    return start(type, bean)
        + (bean == null
            ? "%s: %s".formatted(cause.getClass().getSimpleName(), message)
            : "%s: %s; if it needs the outside world to start, list %s in solvi.watch, and record again"
                .formatted(cause.getClass().getSimpleName(), message, bean));
  }

  private static String start(Class<?> type, @Nullable String bean) {
    return type.getSimpleName()
        + " cannot be built"
        + (bean == null ? ": " : ", as the bean " + bean + " fails: ");
  }
}
