package dev.solvi.spring.internal.clients;

import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;

/** Has each client watched that a builder builds, also one that lives for a single decision. */
record WatchedBuilder(UnaryOperator<Object> watching) implements MethodInterceptor {
  static boolean isOne(Object client) {
    return Stream.concat(Stream.of(client.getClass()), Stream.of(client.getClass().getInterfaces()))
        .anyMatch(type -> type.getSimpleName().matches("(RestTemplate)?Builder(\\$.*)?"));
  }

  static Object watch(Object builder, UnaryOperator<Object> watching) {
    return Reflection.advised(builder, new WatchedBuilder(watching));
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // Spring returns the proxy in the place of its target
  public @Nullable Object invoke(MethodInvocation invocation) throws Throwable {
    Object result = invocation.proceed();
    if (result == null
        || result == invocation.getThis()
        || ClientKind.of(result.getClass()) == null) {
      return result;
    }
    return isOne(result) ? watch(result, watching) : watching.apply(result);
  }
}
