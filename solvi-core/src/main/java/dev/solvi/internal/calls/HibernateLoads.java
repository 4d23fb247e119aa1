package dev.solvi.internal.calls;

import static java.lang.System.Logger.Level.WARNING;
import static java.util.Objects.requireNonNull;

import dev.solvi.internal.bind.LazyAssociations;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.Collections;
import java.util.EventListener;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.BiConsumer;

/**
 * Has Hibernate tell the running decision of each lazy load. That is the only moment at which the
 * content is there and the code has not yet changed it. All goes by name, since the types that lead
 * to its listeners differ between Hibernate 5, 6 and 7.
 */
final class HibernateLoads {
  private static final System.Logger LOG = System.getLogger("dev.solvi.store");
  private static final String EVENTS = "org.hibernate.event.spi.";

  private static final Set<Object> FACTORIES =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  private HibernateLoads() {}

  /** Listens to the session factory that would load an association, unless it does already. */
  static void listenFor(Object association) {
    Object session = LazyAssociations.sessionOf(association);
    Object factory = session == null ? null : LazyAssociations.ask(session, "getFactory");
    if (factory == null || !FACTORIES.add(factory)) {
      return;
    }
    try {
      Object engine = requireNonNull(LazyAssociations.ask(factory, "getEventEngine"));
      Object registry = requireNonNull(LazyAssociations.ask(engine, "getListenerRegistry"));
      listen(registry, "INIT_COLLECTION", "InitializeCollection", (log, event) -> log.loaded());
      listen(registry, "LOAD", "Load", HibernateLoads::entityLoaded);
    } catch (ReflectiveOperationException | RuntimeException e) {
      LOG.log(WARNING, "solvi cannot listen to this Hibernate's lazy loads", e);
    }
  }

  private static void entityLoaded(CallLog log, Object event) {
    Object entity = LazyAssociations.ask(event, "getResult");
    Object id = LazyAssociations.ask(event, "getEntityId");
    if (entity != null && id != null && !LazyAssociations.isUnloaded(entity)) {
      log.loaded(entity, id);
    }
  }

  private static void listen(
      Object registry, String event, String listener, BiConsumer<CallLog, Object> afterwards)
      throws ReflectiveOperationException {
    ClassLoader hibernate = registry.getClass().getClassLoader();
    Class<?> events = Class.forName(EVENTS + "EventType", true, hibernate);
    Class<?> listeners = Class.forName(EVENTS + listener + "EventListener", true, hibernate);
    Class<?> groups =
        Class.forName("org.hibernate.event.service.spi.EventListenerGroup", true, hibernate);
    Object group =
        registry
            .getClass()
            .getMethod("getEventListenerGroup", events)
            .invoke(registry, events.getField(event).get(null));
    // Hibernate refuses two listeners of one class, so the first has a further interface.
    Class<?>[] first = {listeners, EventListener.class};
    groups
        .getMethod("prependListener", Object.class)
        .invoke(
            group, Proxy.newProxyInstance(hibernate, first, telling((log, e) -> log.loading())));
    Class<?>[] last = {listeners};
    groups
        .getMethod("appendListener", Object.class)
        .invoke(group, Proxy.newProxyInstance(hibernate, last, telling(afterwards)));
  }

  @SuppressWarnings("ReferenceEquality")
  private static InvocationHandler telling(BiConsumer<CallLog, Object> news) {
    return (proxy, method, arguments) ->
        switch (method.getName()) {
          case "equals" -> proxy == arguments[0];
          case "hashCode" -> System.identityHashCode(proxy);
          case "toString" -> HibernateLoads.class.getName();
          default -> {
            CallHandler handler = CurrentCalls.handler();
            for (; handler != null; handler = handler.outer()) {
              if (handler instanceof CallLog log) {
                news.accept(log, arguments[0]);
              }
            }
            yield null;
          }
        };
  }
}
