package dev.solvi.internal.bind;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.bytecode.Proxies;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.ReservedKeys;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Looks behind Hibernate's proxies and collections without loading one, and without linking to it.
 * A re-run has proxies of solvi's own in their place, and this tells the same of those.
 */
public final class LazyAssociations {
  /** The handler of a proxy that stands for an association in a re-run. */
  public interface StandIn {
    /** Returns the entity or the collection, once the code has touched it; else null. */
    @Nullable Object loaded();

    /** Returns the JSON of an entity's id; null for a collection. */
    @Nullable JsonNode id();

    /** Returns what has been added to a collection while it was not loaded. */
    List<Object> additions();
  }

  private enum Kind {
    ENTITY,
    COLLECTION,
    ANY_PROXY,
    NONE
  }

  private static final ClassValue<Kind> KINDS =
      new ClassValue<>() {
        @Override
        protected Kind computeValue(Class<?> type) {
          if (Types.extendsNamed(type, "org.hibernate.proxy.HibernateProxy")) {
            return Kind.ENTITY;
          } else if (Types.extendsNamed(
              type, "org.hibernate.collection.spi.PersistentCollection")) {
            return Kind.COLLECTION;
          }
          return Proxies.isProxyClass(type) ? Kind.ANY_PROXY : Kind.NONE;
        }
      };

  private static final ClassValue<Map<String, Method>> GETTERS =
      new ClassValue<>() {
        @Override
        protected Map<String, Method> computeValue(Class<?> type) {
          return new ConcurrentHashMap<>();
        }
      };

  private LazyAssociations() {}

  /** Whether an object of this class may stand for an entity. */
  static boolean isProxy(Class<?> type) {
    return KINDS.get(type) == Kind.ENTITY || Proxies.isSubclass(type);
  }

  /** Whether reading this value would run a query. */
  public static boolean isUnloaded(Object value) {
    return switch (KINDS.get(value.getClass())) {
      case ENTITY -> (Boolean) requireNonNull(ask(initialiserOf(value), "isUninitialized"));
      case COLLECTION -> !(Boolean) requireNonNull(ask(value, "wasInitialized"));
      case ANY_PROXY -> Proxies.handlerOf(value) instanceof StandIn lazy && lazy.loaded() == null;
      case NONE -> false;
    };
  }

  /** Returns the entity behind a proxy that has been loaded, and any other value as it is. */
  public static Object behind(Object value) {
    return switch (KINDS.get(value.getClass())) {
      case ENTITY ->
          isUnloaded(value)
              ? value
              : requireNonNull(ask(initialiserOf(value), "getImplementation"));
      case ANY_PROXY ->
          Proxies.handlerOf(value) instanceof StandIn lazy
              ? requireNonNullElse(lazy.loaded(), value)
              : value;
      case COLLECTION, NONE -> value;
    };
  }

  /** Returns what stands in JSON for an unloaded value: an entity's id, or else {@code true}. */
  public static JsonNode placeholder(Object unloaded) {
    Object id = hibernatesIdOf(unloaded);
    JsonNode json =
        id != null
            ? Binder.standard().writeFields(id, Types.of(id.getClass()))
            : Proxies.handlerOf(unloaded) instanceof StandIn lazy ? lazy.id() : null;
    return json == null
        ? Json.object().put(ReservedKeys.LAZY, true)
        : Json.object().set(ReservedKeys.LAZY, json);
  }

  public static boolean isPlaceholder(JsonNode value) {
    return ReservedKeys.isOnly(ReservedKeys.LAZY, value);
  }

  /** Whether a proxy of Hibernate's stands for an entity that has been loaded under an id. */
  public static boolean standsFor(Object proxy, Object entity, Object id) {
    return id.equals(hibernatesIdOf(proxy)) && proxy.getClass().getSuperclass().isInstance(entity);
  }

  private static @Nullable Object hibernatesIdOf(Object value) {
    return KINDS.get(value.getClass()) == Kind.ENTITY
        ? ask(initialiserOf(value), "getInternalIdentifier")
        : null;
  }

  /** Returns what an unloaded list has been given. Hibernate queues that, until it flushes. */
  public static List<Object> additionsTo(Object unloaded) {
    if (KINDS.get(unloaded.getClass()) != Kind.COLLECTION) {
      return Proxies.handlerOf(unloaded) instanceof StandIn lazy ? lazy.additions() : List.of();
    }
    var additions = new ArrayList<Object>(0);
    if (ask(unloaded, "queuedAdditionIterator") instanceof Iterator<?> queued) {
      queued.forEachRemaining(additions::add);
    }
    return additions;
  }

  /** Returns the Hibernate session that would load a value; null if there is none. */
  public static @Nullable Object sessionOf(Object unloaded) {
    return switch (KINDS.get(unloaded.getClass())) {
      case ENTITY -> ask(initialiserOf(unloaded), "getSession");
      case COLLECTION -> ask(unloaded, "getSession");
      case ANY_PROXY, NONE -> null;
    };
  }

  private static Object initialiserOf(Object proxy) {
    return requireNonNull(ask(proxy, "getHibernateLazyInitializer"));
  }

  /** Calls a getter of Hibernate's by its name, which has outlasted the types around it. */
  public static @Nullable Object ask(Object target, String getter) {
    try {
      Map<String, Method> known = GETTERS.get(target.getClass());
      Method method = known.get(getter);
      if (method == null) {
        method = target.getClass().getMethod(getter);
        method.trySetAccessible(); // Hibernate 7 declares some in classes that are not public
        known.put(getter, method);
      }
      return method.invoke(target);
    } catch (NoSuchMethodException e) {
      throw new BindException("this Hibernate has no " + e.getMessage());
    } catch (ReflectiveOperationException e) {
      throw JacksonErrors.translate(requireNonNullElse(e.getCause(), e));
    }
  }
}
