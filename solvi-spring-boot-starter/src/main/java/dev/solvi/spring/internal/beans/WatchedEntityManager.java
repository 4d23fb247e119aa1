package dev.solvi.spring.internal.beans;

import dev.solvi.internal.calls.Collaborator;
import dev.solvi.internal.calls.CurrentCalls;
import dev.solvi.internal.calls.ReceiverSource.Surroundings;
import jakarta.persistence.EntityManager;
import jakarta.persistence.Query;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.support.AopUtils;
import org.springframework.util.ClassUtils;

/** An {@code EntityManager} whose calls on entities, and whose queries, go by the decision. */
public final class WatchedEntityManager implements InvocationHandler {
  private static final String NAME = "entityManager";

  private static final Collaborator ENTITIES = new Collaborator(NAME, EntityManager.class);
  private static final Set<String> ON_ENTITIES =
      Set.of(
          "find getReference contains persist merge remove refresh lock detach flush clear"
              .split(" "));
  private static final Set<String> QUERIES =
      Set.of("createQuery", "createNamedQuery", "createNativeQuery");

  /** Makes a call on the real object; in a build, refuses to. */
  interface Backing {
    @Nullable Object call(Method method, @Nullable Object[] arguments) throws Throwable;
  }

  private final Backing backing;

  /** Null in a build. */
  private final @Nullable SpringCode code;

  private WatchedEntityManager(Backing backing, @Nullable SpringCode code) {
    this.backing = backing;
    this.code = code;
  }

  /** Returns one with all the interfaces of the real one. */
  public static Object around(Object real, SpringCode code) {
    if (Proxy.isProxyClass(real.getClass())
        && Proxy.getInvocationHandler(real) instanceof WatchedEntityManager) {
      return real;
    }
    return Proxy.newProxyInstance(
        real.getClass().getClassLoader(),
        ClassUtils.getAllInterfaces(real),
        new WatchedEntityManager(backedBy(real), code));
  }

  /** Returns one for a build, which learns its calls from the stand-ins that it is asked for. */
  public static Object standIn(Surroundings surroundings) {
    surroundings.standIn(NAME, EntityManager.class);
    surroundings.standIn(WatchedQuery.NAME, WatchedQuery.Calls.class);
    Backing none =
        (method, arguments) -> {
          throw surroundings.stop(
              "%s.%s is not recorded; list the bean that calls it in solvi.watch, and record again"
                  .formatted(method.getDeclaringClass().getSimpleName(), method.getName()));
        };
    return Proxy.newProxyInstance(
        EntityManager.class.getClassLoader(),
        new Class<?>[] {EntityManager.class},
        new WatchedEntityManager(none, null));
  }

  static Backing backedBy(Object real) {
    return (method, arguments) -> AopUtils.invokeJoinpointUsingReflection(real, method, arguments);
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, @Nullable Object @Nullable [] given)
      throws Throwable {
    @Nullable Object[] arguments = given == null ? new Object[0] : given;
    if (method.getDeclaringClass() == Object.class) {
      return method.getName().equals("equals") ? proxy == arguments[0] : method.invoke(this);
    } else if (ON_ENTITIES.contains(method.getName())) {
      return CurrentCalls.call(
          ENTITIES.method(method), arguments, () -> backing(method, arguments));
    } else if (QUERIES.contains(method.getName())
        && arguments[0] instanceof String text
        && CurrentCalls.mayBeListening()) {
      Class<?> rows =
          arguments.length > 1 && arguments[1] instanceof Class<?> type ? type : Object.class;
      Query real = code == null ? null : (Query) backing(method, arguments);
      return CurrentCalls.isInsideACollaborator() && real != null
          ? real
          : new WatchedQuery(text, rows, real, backing).proxy();
    }
    return backing.call(method, arguments);
  }

  /** Makes a call, and tells the decision what JPA may run of the project for it. */
  private @Nullable Object backing(Method method, @Nullable Object[] arguments) throws Throwable {
    if (code != null && CurrentCalls.mayBeListening()) {
      var unseen = new ArrayList<>(List.of(code.of(SpringCode.Kind.PERSISTENCE)));
      if (method.getName().equals("createNamedQuery")) {
        unseen.add(code.of(SpringCode.Kind.QUERY, String.valueOf(arguments[0])));
      }
      CurrentCalls.ranUnseen(unseen);
    }
    return backing.call(method, arguments);
  }
}
