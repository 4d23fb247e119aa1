package dev.solvi.spring.internal.clients;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.internal.json.Json;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;

/**
 * Watches a message client by its sends. Its settings are free to use; whatever else reaches its
 * server cannot be re-run.
 */
abstract class WatchedSender implements MethodInterceptor {
  private static final Pattern SETTINGS =
      Pattern.compile(
          "(get|set|is|add|remove)[A-Z].*|createMimeMessage|inTransaction|toString"
              + "|afterPropertiesSet|afterSingletonsInstantiated|onApplicationEvent|destroy|start|stop");

  final WatchedClient client;
  private final Credentials credentials;

  WatchedSender(WatchedClient client, Credentials credentials) {
    this.client = client;
    this.credentials = credentials;
  }

  /** Whether a method is one for {@link #send}. */
  abstract boolean sends(Method method);

  /** Makes a send that is a part of a decision. */
  abstract @Nullable Object send(MethodInvocation invocation) throws Throwable;

  @Override
  public @Nullable Object invoke(MethodInvocation invocation) throws Throwable {
    return WatchedClient.joining(invocation.getArguments(), () -> take(invocation));
  }

  private @Nullable Object take(MethodInvocation invocation) throws Throwable {
    Method method = invocation.getMethod();
    if (!client.isOffline() && !WatchedClient.inADecision()) {
      return invocation.proceed();
    } else if (sends(method)) {
      return send(invocation);
    } else if (method.getName().equals("flush") && client.isOffline()) {
      return null;
    }
    return SETTINGS.matcher(method.getName()).matches() || method.getName().equals("flush")
        ? invocation.proceed()
        : unrecorded(invocation);
  }

  final @Nullable Object unrecorded(MethodInvocation invocation) {
    Method method = invocation.getMethod();
    return client.unrecorded(
        method.getDeclaringClass().getSimpleName() + "." + method.getName(), invocation::proceed);
  }

  final ClientCall<@Nullable Object> call(
      String destination,
      @Nullable Object key,
      @Nullable Object payload,
      Map<String, ?> headers,
      WatchedClient.Live<@Nullable Object> live) {
    Object[] arguments = {destination, plain(key), plain(payload), compared(headers)};
    return client.call(MessageSends.class, "send", arguments, live, failure -> null);
  }

  /** Makes a send that gives nothing back. */
  final void callAndEnd(
      String destination,
      @Nullable Object key,
      @Nullable Object payload,
      Map<String, ?> headers,
      WatchedClient.Live<@Nullable Object> live) {
    call(destination, key, payload, headers, live).record(Json::object);
  }

  /** JSON that the application has written itself is compared by path too. */
  private static @Nullable Object plain(@Nullable Object payload) {
    Object text = payload instanceof byte[] bytes ? HttpBodies.text(bytes, "") : payload;
    return text instanceof String json ? HttpBodies.tree(json) : payload;
  }

  private ObjectNode compared(Map<String, ?> headers) {
    ObjectNode compared = Json.object();
    new TreeMap<String, Object>(headers)
        .forEach(
            (name, value) -> {
              Object text = value instanceof byte[] bytes ? new String(bytes, UTF_8) : value;
              JsonNode node =
                  requireNonNullElse(
                      SqlValues.ofParameter(text), TextNode.valueOf(String.valueOf(text)));
              if (credentials.isCompared(name, node.asText())) {
                compared.set(name, node);
              }
            });
    return compared;
  }
}
