package dev.solvi.spring.internal.clients;

import static java.util.Objects.requireNonNull;

import dev.solvi.internal.bytecode.Proxies;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.stream.Stream;
import org.aopalliance.intercept.MethodInterceptor;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.util.ReflectionUtils;

/** The reflection by which the libraries' objects are wrapped. */
final class Reflection {
  /** Takes a proxy's calls, other than those of {@code Object}. */
  @FunctionalInterface
  interface Calls {
    @Nullable Object take(Object proxy, Method method, @Nullable Object[] arguments)
        throws Throwable;
  }

  private static final Object[] NO_ARGUMENTS = {};

  private Reflection() {}

  /** Returns a proxy of an interface, which is equal only to itself. */
  static <T> T proxy(Class<T> type, Calls calls) {
    InvocationHandler handler =
        (proxy, method, arguments) -> {
          if (method.getDeclaringClass() != Object.class) {
            return calls.take(proxy, method, arguments == null ? NO_ARGUMENTS : arguments);
          }
          return switch (method.getName()) {
            case "equals" -> proxy == arguments[0];
            case "hashCode" -> System.identityHashCode(proxy);
            default -> "watched " + type.getSimpleName();
          };
        };
    return type.cast(Proxies.of(type, handler));
  }

  /** Returns a proxy of a client's own class, unless the client is such a proxy already. */
  static Object advised(Object client, MethodInterceptor advice) {
    if (adviceOf(client, advice.getClass()) != null) {
      return client;
    }
    var factory = new ProxyFactory(client);
    factory.setProxyTargetClass(
        !java.lang.reflect.Modifier.isFinal(client.getClass().getModifiers()));
    factory.addAdvice(advice);
    return factory.getProxy(client.getClass().getClassLoader());
  }

  static <T> @Nullable T adviceOf(Object client, Class<T> type) {
    return client instanceof Advised proxy
        ? Stream.of(proxy.getAdvisors())
            .map(each -> each.getAdvice())
            .filter(type::isInstance)
            .map(type::cast)
            .findFirst()
            .orElse(null)
        : null;
  }

  static @Nullable Object invoke(Object target, Method method, @Nullable Object[] arguments)
      throws Throwable {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw e.getTargetException();
    }
  }

  /** Returns null also if there is no such field. */
  static @Nullable Object get(Object owner, String name) {
    Field field = ReflectionUtils.findField(owner.getClass(), name);
    return field != null && field.trySetAccessible()
        ? ReflectionUtils.getField(field, owner)
        : null;
  }

  /** Does the same for a field without which a client cannot be watched. */
  static <T> T require(Object owner, String name, Class<T> type) {
    Object value = get(owner, name);
    if (!type.isInstance(value)) {
      throw new IllegalStateException(
          owner.getClass().getName() + " has no readable field " + name);
    }
    return type.cast(value);
  }

  /** Returns the object behind a bean's proxies, which alone has its fields set. */
  static Object targetOf(Object client) {
    Object target = AopProxyUtils.getSingletonTarget(client);
    return target == null ? client : targetOf(target);
  }

  static void set(Object owner, String name, @Nullable Object value) {
    Field field = requireNonNull(ReflectionUtils.findField(owner.getClass(), name), name);
    field.setAccessible(true);
    ReflectionUtils.setField(field, owner, value);
  }

  /** Returns what a field of the type holds at first. */
  static @Nullable Object zero(Class<?> type) {
    return type.isPrimitive() && type != void.class
        ? java.lang.reflect.Array.get(java.lang.reflect.Array.newInstance(type, 1), 0)
        : null;
  }

  /** Lets a library's checked exception through to the caller, who declares it. */
  @SuppressWarnings("NullAway") // null only where T allows it
  static <T extends @Nullable Object> T unchecked(WatchedClient.Live<T> work) {
    try {
      return work.run();
    } catch (Throwable e) {
      throw rethrow(e);
    }
  }

  @SuppressWarnings("unchecked")
  static <E extends Throwable> RuntimeException rethrow(Throwable e) throws E {
    throw (E) e;
  }
}
