package dev.solvi.dmn.internal.engine;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Calls Camunda 7 or one of its forks, which differ only in the names of their packages. */
final class CamundaApi {
  private final ClassLoader loader;
  private final String family;
  private final Map<List<?>, Method> methods = new ConcurrentHashMap<>();

  /** The family is such as {@code operaton}. */
  CamundaApi(ClassLoader loader, String family) {
    this.loader = loader;
    this.family = family;
  }

  String name() {
    return switch (family) {
      case "operaton" -> "Operaton";
      case "cibseven" -> "CIB seven";
      default -> "Camunda";
    };
  }

  /** Takes a name below the family's {@code bpm} package. */
  Class<?> type(String name) {
    return load("org." + family + ".bpm." + name);
  }

  Class<?> load(String name) {
    try {
      return Class.forName(name, true, loader);
    } catch (ClassNotFoundException e) {
      throw new NoClassDefFoundError(name);
    }
  }

  Object proxy(Class<?> type, InvocationHandler handler) {
    return Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler);
  }

  /** Calls a method that returns something. */
  Object get(Object target, String name, Object... arguments) {
    return requireNonNull(call(target, name, arguments), name);
  }

  /** Calls the public method that takes these arguments, and throws what it throws. */
  @Nullable Object call(Object target, String name, Object... arguments) {
    Method method =
        methods.computeIfAbsent(
            List.of(target.getClass(), name, arguments.length),
            unused -> find(target.getClass(), name, arguments));
    return invoke(method, target, arguments);
  }

  static @Nullable Object invoke(Method method, Object target, Object @Nullable [] arguments) {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException own
          ? own
          : new IllegalStateException(e.getCause());
    } catch (IllegalAccessException e) {
      throw new LinkageError(method.toString(), e);
    }
  }

  private static Method find(Class<?> type, String name, Object[] arguments) {
    for (Method method : type.getMethods()) {
      Class<?>[] parameters = method.getParameterTypes();
      if (method.getName().equals(name)
          && parameters.length == arguments.length
          && IntStream.range(0, parameters.length)
              .allMatch(i -> parameters[i].isInstance(arguments[i]))) {
        method.setAccessible(true); // its class may be hidden behind an interface
        return method;
      }
    }
    throw new NoSuchMethodError(type.getName() + "." + name);
  }
}
