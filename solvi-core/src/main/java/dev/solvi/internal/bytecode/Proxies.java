package dev.solvi.internal.bytecode;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes objects of an interface or a class whose every call goes to a handler. */
public final class Proxies {
  private Proxies() {}

  /**
   * Returns a proxy. No constructor of a class runs.
   *
   * @throws IllegalArgumentException with the {@link #obstacle}, if there is one
   */
  public static Object of(Class<?> type, InvocationHandler handler) {
    if (type.isInterface() && !type.isSealed()) {
      return Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler);
    }
    return ProxySubclass.of(type).newInstance(handler);
  }

  /**
   * Returns a proxy through which every exception comes as it is. The JDK's would wrap a checked
   * one that the method does not declare, as Kotlin and Lombok throw them.
   *
   * @throws IllegalArgumentException with the {@link #obstacle}, if there is one
   */
  public static Object withExactExceptions(Class<?> type, InvocationHandler handler) {
    return ProxySubclass.canBeBeside(type) || type.getClassLoader() == null
        ? ProxySubclass.of(type).newInstance(handler)
        : of(type, handler);
  }

  /** Says why no proxy of a type could see every call. */
  public static Optional<String> obstacle(Class<?> type) {
    if (type.isSealed() || Modifier.isFinal(type.getModifiers())) {
      return Optional.of(type.getName() + " is " + (type.isSealed() ? "sealed" : "final"));
    }
    return ProxySubclass.instanceMethods(type).stream()
        .filter(method -> Modifier.isFinal(method.getModifiers()))
        .filter(method -> !Modifier.isProtected(method.getModifiers()))
        .filter(method -> method.getDeclaringClass() != Object.class)
        .findFirst()
        .map(method -> type.getName() + "#" + method.getName() + " is final");
  }

  /** Whether a class is one that this class, or the JDK, has made for proxies. */
  public static boolean isProxyClass(Class<?> type) {
    return Proxy.isProxyClass(type) || ProxySubclass.isOne(type);
  }

  /** Whether a class is one for the proxies of an interface. */
  public static boolean isOfAnInterface(Class<?> type) {
    return isProxyClass(type) && !isSubclass(type);
  }

  /** Whether a class is one that has been made for the proxies of its superclass. */
  public static boolean isSubclass(Class<?> type) {
    return ProxySubclass.isOne(type) && type.getInterfaces().length == 0;
  }

  /** Returns the handler of a proxy; null for any other object. */
  public static @Nullable InvocationHandler handlerOf(Object value) {
    if (Proxy.isProxyClass(value.getClass())) {
      return Proxy.getInvocationHandler(value);
    }
    Class<?> type = value.getClass();
    return ProxySubclass.isOne(type)
        ? ProxySubclass.of(isSubclass(type) ? type.getSuperclass() : type.getInterfaces()[0])
            .handlerOf(value)
        : null;
  }

  /** Runs an interface's default method on a proxy, whatever that interface's visibility. */
  public static @Nullable Object invokeDefault(
      Object proxy, Method method, @Nullable Object @Nullable [] arguments) throws Throwable {
    Class<?> owner = method.getDeclaringClass();
    if (Modifier.isPublic(owner.getModifiers()) && Proxy.isProxyClass(proxy.getClass())) {
      return InvocationHandler.invokeDefault(proxy, method, arguments);
    }
    // The JDK's interfaces are closed to solvi, but a class that implements one may call them.
    Class<?> type = proxy.getClass();
    MethodHandle code =
        ProxySubclass.isOne(type) && !isSubclass(type)
            ? MethodHandles.privateLookupIn(type, MethodHandles.lookup())
                .findSpecial(
                    type.getInterfaces()[0],
                    method.getName(),
                    MethodType.methodType(method.getReturnType(), method.getParameterTypes()),
                    type)
            : MethodHandles.privateLookupIn(owner, MethodHandles.lookup())
                .unreflectSpecial(method, owner);
    return code.asFixedArity().bindTo(proxy).invokeWithArguments(arguments);
  }
}
