package dev.solvi.internal.calls;

import dev.solvi.internal.bytecode.Proxies;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An object outside the project's own logic, under the name that records and cases give it. */
public final class Collaborator {
  private static final Object[] NO_ARGUMENTS = {};

  private final String name;
  private final Class<?> type;
  private final Function<Method, List<UnseenCode>> code;
  private final Map<Method, WatchedMethod> methods = new ConcurrentHashMap<>();

  /** The type is the interface or class by which the project's code knows it. */
  public Collaborator(String name, Class<?> type) {
    this(name, type, method -> List.of());
  }

  private Collaborator(String name, Class<?> type, Function<Method, List<UnseenCode>> code) {
    this.code = code;
    this.name = name;
    this.type = type;
  }

  /** Returns {@code bureau} for {@code Bureau}, and {@code smsGateway} for {@code SMSGateway}. */
  public static String defaultName(Class<?> type) {
    String simple = type.getSimpleName();
    int capitals = 1;
    while (capitals < simple.length()
        && Character.isUpperCase(simple.charAt(capitals))
        && (capitals + 1 == simple.length()
            || Character.isUpperCase(simple.charAt(capitals + 1)))) {
      capitals++;
    }
    return simple.substring(0, capitals).toLowerCase(Locale.ROOT) + simple.substring(capitals);
  }

  /** Returns one that has code of the project behind its methods. Each is asked for once. */
  public Collaborator running(Function<Method, List<UnseenCode>> code) {
    return new Collaborator(name, type, code);
  }

  public String name() {
    return name;
  }

  public Class<?> type() {
    return type;
  }

  /** Returns one of the type's methods, with its generic types as that type sees them. */
  public WatchedMethod method(Method declared) {
    return methods.computeIfAbsent(
        declared, method -> new WatchedMethod(this, method, code.apply(method)));
  }

  /**
   * Returns a proxy that passes each call on to the real object, by way of the running decision.
   * That of an executor has no calls recorded, and takes the decision along to its tasks.
   *
   * @throws IllegalArgumentException if the type can have no proxy that sees every call
   */
  public Object watching(Object real) {
    if (Executor.class.isAssignableFrom(type)) {
      return Proxies.of(type, new CarryingExecutor(real));
    }
    CurrentCalls.nowWatching(this);
    Object watched =
        proxy(
            (proxy, method, arguments) -> {
              if (method.getDeclaringClass() == Object.class) {
                return method.getName().equals("equals")
                    ? proxy == arguments[0] || real.equals(arguments[0])
                    : invoke(method, real, arguments);
              } else if (method.isDefault() && inherits(real, method)) {
                return Proxies.invokeDefault(proxy, method, arguments);
              }
              return CurrentCalls.call(
                  method(method), orNone(arguments), () -> invoke(method, real, arguments));
            });
    VisibleFields.copy(type, real, watched);
    return watched;
  }

  /**
   * Returns an object that has only a handler behind it. To proceed with a call is to run an
   * interface's default method.
   *
   * @throws IllegalArgumentException if the type can have no proxy that sees every call
   */
  public Object standIn(CallHandler handler) {
    InvocationHandler calls =
        (proxy, method, arguments) -> {
          if (method.getDeclaringClass() == Object.class) {
            return switch (method.getName()) {
              case "equals" -> proxy == arguments[0];
              case "hashCode" -> name.hashCode();
              default -> name;
            };
          }
          return handler.handle(
              method(method),
              orNone(arguments),
              () -> Proxies.invokeDefault(proxy, method, arguments));
        };
    return proxy(calls);
  }

  /** Returns the collaborator that an object stands in for, or watches; null for any other. */
  public static @Nullable Collaborator behind(Object object) {
    return Proxies.handlerOf(object) instanceof Named named ? named.collaborator : null;
  }

  private Object proxy(InvocationHandler calls) {
    return Proxies.withExactExceptions(type, new Named(this, calls));
  }

  private record Named(Collaborator collaborator, InvocationHandler calls)
      implements InvocationHandler {
    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object[] arguments)
        throws Throwable {
      return calls.invoke(proxy, method, arguments);
    }
  }

  /** A default method that the real object leaves alone is the project's logic, not its own. */
  private static boolean inherits(Object real, Method method) throws NoSuchMethodException {
    return !Proxies.isProxyClass(real.getClass())
        && real.getClass().getMethod(method.getName(), method.getParameterTypes()).equals(method);
  }

  private static @Nullable Object[] orNone(@Nullable Object @Nullable [] arguments) {
    return arguments == null ? NO_ARGUMENTS : arguments;
  }

  private static @Nullable Object invoke(
      Method method, Object real, @Nullable Object @Nullable [] arguments) throws Throwable {
    try {
      method.trySetAccessible();
      return method.invoke(real, arguments);
    } catch (InvocationTargetException e) {
      throw e.getTargetException();
    }
  }
}
