package dev.solvi.spring.internal.clients;

import static java.util.Objects.requireNonNullElse;

import dev.solvi.internal.calls.Collaborator;
import dev.solvi.internal.calls.ReceiverSource;
import dev.solvi.internal.calls.UnseenCode;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.core.env.Environment;
import org.springframework.util.ClassUtils;
import org.springframework.util.function.SingletonSupplier;

/**
 * Watches the clients of one application context. Thread-safe.
 *
 * <p>Production and a build do the same: they give {@link #watch} each bean that {@link #isClient
 * is a client} once it is initialised, and then the value of each such field of a project bean. A
 * watched client finds the running decision through {@code CurrentCalls}, in a re-run too.
 */
public final class ClientWatching {
  private static final System.Logger LOG = System.getLogger("dev.solvi.spring");
  private static final String THE_DATABASE = "jdbc";

  /** What a client goes by that is built anew for each decision, and so is in no field. */
  private static final String ANY_SERVICE = "http";

  private final Environment environment;
  private final @Nullable BeanFactory beansOfABuild;
  private final ReceiverSource.@Nullable Surroundings surroundings;
  private final Supplier<ClientProperties> properties;
  private final Function<Class<?>, List<UnseenCode>> code;
  private final Set<Object> watchedInABuild =
      Collections.synchronizedSet(Collections.newSetFromMap(new IdentityHashMap<>()));
  private final Map<Object, String> databases =
      Collections.synchronizedMap(new IdentityHashMap<>());

  private ClientWatching(
      Environment environment,
      @Nullable BeanFactory beansOfABuild,
      ReceiverSource.@Nullable Surroundings surroundings,
      Function<Class<?>, List<UnseenCode>> code) {
    this.code = code;
    this.surroundings = surroundings;
    this.environment = environment;
    this.beansOfABuild = beansOfABuild;
    this.properties = SingletonSupplier.of(() -> new ClientProperties(environment));
  }

  /**
   * The environment tells which property holds a service's address, and which are secrets.
   *
   * @param code gives that of a class if it is the project's
   */
  public static ClientWatching inProduction(
      Environment environment, Function<Class<?>, List<UnseenCode>> code) {
    return new ClientWatching(environment, null, null, code);
  }

  /**
   * Returns one whose clients never reach a server: what they do outside a decision fails.
   *
   * @param beans has the project's {@code ObjectMapper}, if any; it is asked only when a client is
   *     supplied
   */
  public static ClientWatching inABuild(
      Environment environment, BeanFactory beans, ReceiverSource.Surroundings surroundings) {
    return new ClientWatching(environment, beans, surroundings, type -> List.of());
  }

  /** Whether objects of a type are for {@link #watch}: a client, its builder or a data source. */
  public static boolean isClient(Class<?> type) {
    return ClientKind.of(type) != null;
  }

  /**
   * Returns the client, now watched, or an object of its class to use in its place. Production gets
   * back as it is what cannot be watched. A client keeps the first name that it is given.
   *
   * @param name the same in production and in a build: a bean's name; for a field that holds no
   *     bean, the name of its owner, or its own if the owner has several clients. JDBC templates go
   *     by their data source, which is never replaced: {@code jdbc} for the bean {@code
   *     dataSource}, else that bean's name
   */
  public Object watch(String name, Object client) {
    ClientKind kind = ClientKind.of(client.getClass());
    try {
      return kind == null ? client : watch(kind, name, client);
    } catch (RuntimeException | LinkageError e) {
      String message =
          "solvi cannot watch %s, a %s. List the bean that uses it in solvi.watch"
              .formatted(name, client.getClass().getName());
      if (beansOfABuild != null) {
        throw new IllegalStateException(message, e);
      }
      LOG.log(System.Logger.Level.WARNING, message, e);
      return client;
    }
  }

  /**
   * In a build, returns a library bean that Spring Boot would have made, with no server behind it;
   * null for any other type. It is watched already. Builders are prototypes, so ask each time.
   *
   * @param name the bean's name if the project declares it; null for the one that Spring Boot gives
   */
  public @Nullable Object supply(@Nullable String name, Class<?> type) {
    ClientKind kind = ClientKind.of(type);
    BeanFactory beans = beansOfABuild;
    if (kind == null || beans == null) {
      return null;
    }
    Object made =
        switch (kind) {
          case DATA_SOURCE ->
              ClassUtils.isPresent(
                      "org.springframework.jdbc.core.JdbcTemplate", getClass().getClassLoader())
                  ? JdbcClients.supply(type, database(databaseName(name)), environment)
                  : null;
          case JDBC -> JdbcClients.supply(type, database(THE_DATABASE), environment);
          case REST -> Reflection.unchecked(() -> RestClients.supply(type, beans));
          case WEB_CLIENT -> WebClients.supply(type, beans);
          case JDK_HTTP -> null;
          case KAFKA -> WatchedKafka.supply(environment);
          case RABBIT -> WatchedRabbit.supply(environment);
          case JMS -> WatchedJms.supply(environment);
          case MAIL -> WatchedMail.supply(environment);
          case REDIS -> WatchedRedis.supply(type);
        };
    if (made == null || !type.isInstance(made)) {
      return null;
    }
    String usual =
        kind == ClientKind.MAIL ? "mailSender" : Collaborator.defaultName(made.getClass());
    return watch(kind, requireNonNullElse(name, usual), made);
  }

  private Object watch(ClientKind kind, String name, Object real) {
    if (surroundings == null) {
      return attach(kind, name, real);
    } else if (watchedInABuild.contains(real)) {
      return real;
    }
    Object watched = attach(kind, name, real);
    watchedInABuild.add(watched);
    // By its stand-in the engine knows a client's calls, for "given" and for the paths of writes.
    if (kind != ClientKind.DATA_SOURCE && kind != ClientKind.JDBC) {
      surroundings.standIn(WatchedBuilder.isOne(real) ? ANY_SERVICE : name, callsOf(kind));
    }
    return watched;
  }

  private static Class<?> callsOf(ClientKind kind) {
    return switch (kind) {
      case DATA_SOURCE, JDBC -> SqlStatements.class;
      case REST, WEB_CLIENT, JDK_HTTP -> HttpExchanges.class;
      case KAFKA, RABBIT, JMS, MAIL -> MessageSends.class;
      case REDIS -> WatchedRedis.RedisCommands.class;
    };
  }

  private Object attach(ClientKind kind, String name, Object real) {
    var credentials = new Credentials(properties);
    if (WatchedBuilder.isOne(real)) {
      var any = new HttpService(client(ANY_SERVICE), false, properties);
      return WatchedBuilder.watch(
          real,
          built ->
              kind == ClientKind.REST
                  ? RestClients.watch(built, any)
                  : WebClients.watch(built, any));
    }
    var service = new HttpService(client(name), true, properties);
    return switch (kind) {
      case DATA_SOURCE -> {
        databases.putIfAbsent(real, databaseName(name));
        yield real;
      }
      case JDBC ->
          JdbcClients.watch(real, source -> database(databases.getOrDefault(source, THE_DATABASE)));
      case REST -> RestClients.watch(real, service);
      case WEB_CLIENT -> WebClients.watch(real, service);
      case JDK_HTTP -> WatchedHttpClient.watch(real, service);
      case KAFKA -> WatchedKafka.watch(real, sender(name, real), credentials);
      case RABBIT -> WatchedRabbit.watch(real, sender(name, real), credentials);
      case JMS -> WatchedJms.watch(real, sender(name, real), credentials);
      case MAIL -> WatchedMail.watch(real, client(name), credentials);
      case REDIS -> WatchedRedis.watch(real, sender(name, real));
    };
  }

  private WatchedClient client(String name) {
    return new WatchedClient(name, surroundings);
  }

  private WatchedClient sender(String name, Object real) {
    return new WatchedClient(
        name,
        surroundings,
        () -> Serializers.of(real).stream().flatMap(type -> code.apply(type).stream()).toList());
  }

  private WatchedClient database(String name) {
    if (surroundings != null) {
      surroundings.standIn(name, callsOf(ClientKind.JDBC));
    }
    return client(name);
  }

  private static String databaseName(@Nullable String bean) {
    return bean == null || bean.equals("dataSource") ? THE_DATABASE : bean;
  }
}
