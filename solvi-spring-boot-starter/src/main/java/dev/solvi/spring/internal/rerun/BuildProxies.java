package dev.solvi.spring.internal.rerun;

import dev.solvi.internal.bytecode.Proxies;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ReflectionUtils;

/** Makes proxies that answer the methods of {@code Object} themselves, as Spring needs them to. */
final class BuildProxies {
  /** Answers every other method. */
  interface Answers {
    @Nullable Object to(Method method, @Nullable Object[] arguments) throws Throwable;
  }

  private BuildProxies() {}

  static Object of(Class<?> type, Answers answers) {
    return Proxies.of(
        type,
        (proxy, method, arguments) -> {
          if (ReflectionUtils.isEqualsMethod(method)) {
            return proxy == arguments[0];
          } else if (ReflectionUtils.isHashCodeMethod(method)) {
            return type.getName().hashCode();
          } else if (ReflectionUtils.isToStringMethod(method)) {
            return type.getSimpleName();
          }
          return answers.to(method, arguments == null ? new Object[0] : arguments);
        });
  }
}
