package dev.solvi.spring.internal.clients;

import static dev.solvi.internal.calls.CallEffect.READ;
import static dev.solvi.internal.calls.CallEffect.READ_AND_WRITE;
import static dev.solvi.internal.calls.CallEffect.WRITE;
import static java.util.Objects.requireNonNull;

import dev.solvi.internal.calls.CallEffect.Declared;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.data.redis.core.BoundKeyOperations;
import org.springframework.data.redis.core.RedisTemplate;
import org.springframework.data.redis.core.StringRedisTemplate;

/**
 * Watches a Redis template, and the operations that it gives, by their commands on plain values.
 */
final class WatchedRedis implements MethodInterceptor {
  /** A command is named as {@code value.get} or {@code expire}. */
  interface RedisCommands {
    @Declared(READ)
    @Nullable Object read(String command, List<@Nullable Object> values);

    @Declared(WRITE)
    void write(String command, List<@Nullable Object> values);

    @Declared(READ_AND_WRITE)
    @Nullable Object change(String command, List<@Nullable Object> values);
  }

  private static final Pattern READS =
      Pattern.compile(
          "get|multiGet|getExpire|hasKey|countExistingKeys|keys|values|entries|size|members"
              + "|isMember|index|count|zCard|score|(reverse)?[rR](ank|ange|angeByScore)");
  private static final Pattern SETTINGS =
      Pattern.compile(
          "[gs]et.*(Serializer|ConnectionFactory|Support|ClassLoader)|is(Expose|Enable).*"
              + "|getKey|afterPropertiesSet|toString");

  private final WatchedClient client;

  private WatchedRedis(WatchedClient client) {
    this.client = client;
  }

  static Object watch(Object real, WatchedClient client) {
    return Reflection.advised(real, new WatchedRedis(client));
  }

  static Object supply(Class<?> type) {
    RedisTemplate<?, ?> template =
        type == StringRedisTemplate.class ? new StringRedisTemplate() : new RedisTemplate<>();
    template.setConnectionFactory(
        Reflection.proxy(
            RedisConnectionFactory.class,
            (proxy, method, arguments) -> {
              throw new IllegalStateException("A build has no Redis");
            }));
    template.afterPropertiesSet();
    return template;
  }

  @Override
  public @Nullable Object invoke(MethodInvocation invocation) throws Throwable {
    Method method = invocation.getMethod();
    if (!method.getName().matches("opsFor.*|bound.*Ops")) {
      return command("", List.of(), method, invocation.getArguments(), invocation::proceed);
    }
    Object real = requireNonNull(invocation.proceed());
    String kind =
        method.getName().replaceAll("opsFor|bound|Ops$", "").toLowerCase(Locale.ROOT) + ".";
    List<Object> key =
        real instanceof BoundKeyOperations<?> bound ? List.of(bound.getKey()) : List.of();
    return Reflection.proxy(
        method.getReturnType(),
        (proxy, called, arguments) ->
            command(
                kind, key, called, arguments, () -> Reflection.invoke(real, called, arguments)));
  }

  private @Nullable Object command(
      String kind,
      List<Object> key,
      Method method,
      @Nullable Object[] arguments,
      WatchedClient.Live<@Nullable Object> live)
      throws Throwable {
    String name = method.getName();
    if ((!client.isOffline() && !WatchedClient.mayBeInADecision())
        || SETTINGS.matcher(name).matches()) {
      return live.run();
    } else if (name.matches("execute.*|scan|multi|exec|getOperations")) {
      return client.unrecorded("Redis's " + kind + name, live);
    }
    List<@Nullable Object> values = new ArrayList<>(key);
    values.addAll(Arrays.asList(arguments));
    String effect =
        method.getReturnType() == void.class
            ? "write"
            : READS.matcher(name).matches() ? "read" : "change";
    var isLive = new AtomicBoolean();
    Object result =
        client.handle(
            RedisCommands.class,
            effect,
            new Object[] {kind + name, values},
            () -> {
              isLive.set(true);
              return live.run();
            });
    return isLive.get() || result == null
        ? result
        : org.springframework.core.convert.support.DefaultConversionService.getSharedInstance()
            .convert(result, method.getReturnType());
  }
}
