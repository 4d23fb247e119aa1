package dev.solvi.spring.internal.beans;

import dev.solvi.internal.calls.CallEffect;
import dev.solvi.internal.calls.Collaborator;
import dev.solvi.internal.calls.CurrentCalls;
import jakarta.persistence.Query;
import jakarta.persistence.TypedQuery;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;

/** A JPA query that gathers its parameters, and is one call of the decision when it is run. */
final class WatchedQuery implements InvocationHandler {
  /** The calls, as a record has them. */
  interface Calls {
    @CallEffect.Declared(CallEffect.READ)
    <T> List<T> getResultList(String query, Map<String, Object> parameters, Class<T> rows);

    @CallEffect.Declared(CallEffect.READ)
    <T> T getSingleResult(String query, Map<String, Object> parameters, Class<T> rows);

    @CallEffect.Declared(CallEffect.READ)
    <T> T getSingleResultOrNull(String query, Map<String, Object> parameters, Class<T> rows);

    @CallEffect.Declared(CallEffect.WRITE)
    int executeUpdate(String query, Map<String, Object> parameters);
  }

  static final String NAME = "query";

  private static final Collaborator QUERIES = new Collaborator(NAME, Calls.class);
  private static final Method RESULT_LIST = ClassUtils.getMethod(Query.class, "getResultList");

  private final String text;
  private final Class<?> rows;
  private final @Nullable Query real;
  private final WatchedEntityManager.Backing backing;
  private final Map<String, @Nullable Object> parameters = new TreeMap<>();

  /** In a build there is no real query, and the entity manager's backing refuses for it. */
  WatchedQuery(
      String text, Class<?> rows, @Nullable Query real, WatchedEntityManager.Backing ofTheManager) {
    this.text = text.strip().replaceAll("\\s+", " ");
    this.rows = rows;
    this.real = real;
    this.backing = real == null ? ofTheManager : WatchedEntityManager.backedBy(real);
  }

  Object proxy() {
    return real == null
        ? Proxy.newProxyInstance(
            Query.class.getClassLoader(), new Class<?>[] {TypedQuery.class}, this)
        : Proxy.newProxyInstance(
            real.getClass().getClassLoader(), ClassUtils.getAllInterfaces(real), this);
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, @Nullable Object @Nullable [] given)
      throws Throwable {
    @Nullable Object[] arguments = given == null ? new Object[0] : given;
    String name = method.getName();
    if (method.getDeclaringClass() == Object.class) {
      return name.equals("equals") ? proxy == arguments[0] : method.invoke(this);
    }
    return switch (name) {
      case "getResultList", "getSingleResult", "getSingleResultOrNull" ->
          run(method, text, new TreeMap<>(parameters), rows);
      case "executeUpdate" -> run(method, text, new TreeMap<>(parameters));
      case "getResultStream" ->
          run(RESULT_LIST, text, new TreeMap<>(parameters), rows) instanceof List<?> list
              ? list.stream()
              : Stream.empty();
      default ->
          name.startsWith("set") ? set(proxy, method, arguments) : backing.call(method, arguments);
    };
  }

  private Object set(Object proxy, Method method, @Nullable Object[] arguments) throws Throwable {
    if (real != null) {
      backing.call(method, arguments);
    }
    switch (method.getName()) {
      case "setParameter" -> parameters.put(String.valueOf(arguments[0]), arguments[1]);
      case "setFirstResult" -> parameters.put("(first)", arguments[0]);
      case "setMaxResults" -> parameters.put("(max)", arguments[0]);
      default -> {} // hints, locks and time-outs change no row
    }
    return proxy;
  }

  private @Nullable Object run(Method method, Object... arguments) throws Throwable {
    Method recorded = ClassUtils.getMethod(Calls.class, method.getName(), (Class<?>[]) null);
    return CurrentCalls.call(
        QUERIES.method(recorded), arguments, () -> backing.call(method, new Object[0]));
  }
}
