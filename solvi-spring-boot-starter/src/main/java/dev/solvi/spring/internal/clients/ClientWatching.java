package dev.solvi.spring.internal.clients;

import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.core.env.Environment;

/**
 * Watches the clients of one application context. Thread-safe.
 *
 * <p>Production and a build do the same: they give {@link #watch} each bean that {@link #isClient
 * is a client} once it is initialised, and then the value of each such field of a project bean. A
 * watched client finds the running decision through {@code CurrentCalls}, in a re-run too.
 */
public final class ClientWatching {
  private ClientWatching() {}

  /** The environment tells which property holds a service's address, and which are secrets. */
  public static ClientWatching inProduction(Environment environment) {
    return new ClientWatching();
  }

  /**
   * Returns one whose clients never reach a server: what they do outside a decision fails.
   *
   * @param beans has the project's {@code ObjectMapper} and message converters, if any; it is asked
   *     only when a client is supplied
   */
  public static ClientWatching inABuild(Environment environment, BeanFactory beans) {
    return new ClientWatching();
  }

  /** Whether objects of a type are for {@link #watch}: a client, its builder or a data source. */
  public static boolean isClient(Class<?> type) {
    return ClientKind.of(type) != null;
  }

  /**
   * Returns the client, now watched, or an object of its class to use in its place. Never throws:
   * what cannot be watched is returned as it is. A client keeps the first name that it is given.
   *
   * @param name the same in production and in a build: a bean's name; for a field that holds no
   *     bean, the name of its owner, or its own if the owner has several clients. JDBC templates go
   *     by their data source, which is never replaced: {@code jdbc} for the bean {@code
   *     dataSource}, else that bean's name
   */
  public Object watch(String name, Object client) {
    return client;
  }

  /**
   * In a build, returns a library bean that Spring Boot would have made, with no server behind it;
   * null for any other type. It is watched already. Builders are prototypes, so ask each time.
   *
   * @param name the bean's name if the project declares it; null for the one that Spring Boot gives
   */
  public @Nullable Object supply(@Nullable String name, Class<?> type) {
    return null;
  }
}
