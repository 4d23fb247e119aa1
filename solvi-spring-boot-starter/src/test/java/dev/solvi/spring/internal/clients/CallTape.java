package dev.solvi.spring.internal.clients;

import static dev.solvi.internal.calls.CallEffect.READ;
import static dev.solvi.internal.calls.CallEffect.WRITE;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.calls.CallEffect;
import dev.solvi.internal.calls.CallEffect.Declared;
import dev.solvi.internal.calls.CallHandler;
import dev.solvi.internal.calls.CurrentCalls;
import dev.solvi.internal.calls.ReceiverSource;
import dev.solvi.internal.calls.WatchedMethod;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.PlainJson;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.core.env.Environment;
import org.springframework.core.env.MapPropertySource;

/** Records one decision's calls as JSON text, and answers another run from them. */
final class CallTape {
  /** A re-run asked for what the tape lacks. */
  static final class Miss extends RuntimeException {
    private static final long serialVersionUID = 1;

    Miss(String call) {
      super(call);
    }
  }

  private record Call(
      String name, String arguments, boolean write, CompletableFuture<String> reply) {
    @Override
    public String toString() {
      return name + arguments;
    }
  }

  private final List<Call> calls = new CopyOnWriteArrayList<>();
  private final List<String> rerunWrites = new ArrayList<>();

  static ClientWatching production(Map<String, Object> properties) {
    return ClientWatching.inProduction(environment(properties), type -> List.of());
  }

  static ClientWatching build(Map<String, Object> properties, Object... beans) {
    var factory = new DefaultListableBeanFactory();
    Stream.of(beans).forEach(bean -> factory.registerSingleton(bean.getClass().getName(), bean));
    return ClientWatching.inABuild(environment(properties), factory, surroundings());
  }

  static ReceiverSource.Surroundings surroundings() {
    return Reflection.proxy(
        ReceiverSource.Surroundings.class,
        (proxy, method, arguments) ->
            method.getName().equals("stop") ? new Miss(String.valueOf(arguments[0])) : null);
  }

  static <T> T watch(ClientWatching clients, String name, Class<T> type, T client) {
    return type.cast(clients.watch(name, client));
  }

  static <T> T supply(ClientWatching clients, Class<T> type) {
    return type.cast(requireNonNull(clients.supply(null, type)));
  }

  /** Runs a decision in which every call gets one reply, as a case gives it. */
  @SuppressWarnings("FutureReturnValueIgnored")
  static <T extends @Nullable Object> T given(String reply, WatchedClient.Live<T> decision) {
    return run(
        (method, arguments, live) -> CompletableFuture.completedFuture(JsonReader.parse(reply)),
        decision);
  }

  <T extends @Nullable Object> T record(WatchedClient.Live<T> decision) {
    return run(
        (method, arguments, live) -> {
          Call call = callOf(method, arguments);
          calls.add(call);
          Object result = live.proceed();
          var future =
              result instanceof CompletableFuture<?> later
                  ? later
                  : CompletableFuture.completedFuture(result);
          var unused = future.thenAccept(reply -> call.reply().complete(text(reply)));
          return result;
        },
        decision);
  }

  <T extends @Nullable Object> T rerun(WatchedClient.Live<T> decision) {
    rerunWrites.clear();
    var misses = new ArrayList<Miss>();
    var unused = new ArrayList<>(calls);
    try {
      return run(
          (method, arguments, live) -> {
            Call call = callOf(method, arguments);
            if (call.write()) {
              rerunWrites.add(call.toString());
            }
            boolean lenient = effect(method) == WRITE;
            Optional<Call> match =
                unused.stream()
                    .filter(
                        each ->
                            lenient
                                ? each.name().equals(call.name())
                                : each.toString().equals(call.toString()))
                    .findFirst();
            if (match.isEmpty() && !lenient) {
              misses.add(new Miss(call.toString()));
              throw misses.get(0);
            }
            match.ifPresent(unused::remove);
            JsonNode reply = JsonReader.parse(match.map(CallTape::replyTo).orElse("null"));
            return method.method().getReturnType() == CompletableFuture.class
                ? CompletableFuture.completedFuture(reply)
                : PlainJson.copy(reply);
          },
          decision);
    } finally {
      misses.stream().findFirst().ifPresent(Reflection::rethrow);
    }
  }

  List<String> calls() {
    return calls.stream().map(Call::toString).toList();
  }

  List<String> writes() {
    return calls.stream().filter(Call::write).map(Call::toString).toList();
  }

  List<String> rerunWrites() {
    return List.copyOf(rerunWrites);
  }

  /** Returns all that would be stored. */
  String text() {
    return calls.stream().map(call -> call + replyTo(call)).collect(Collectors.joining("\n"));
  }

  private static String replyTo(Call call) {
    return call.reply().orTimeout(10, java.util.concurrent.TimeUnit.SECONDS).join();
  }

  private static Call callOf(WatchedMethod method, @Nullable Object[] arguments) {
    String with =
        Stream.of(arguments).map(CallTape::text).collect(Collectors.joining(",", "(", ")"));
    return new Call(
        method.name(), with.replace('"', '\''), effect(method) != READ, new CompletableFuture<>());
  }

  private static CallEffect effect(WatchedMethod method) {
    return method.method().getAnnotation(Declared.class).value();
  }

  private static String text(@Nullable Object value) {
    JsonNode node = value instanceof JsonNode tree ? tree : PlainJson.unwrap(value);
    return node == null ? String.valueOf(value) : JsonWriter.compact(node);
  }

  @SuppressWarnings("try")
  private static <T extends @Nullable Object> T run(
      CallHandler handler, WatchedClient.Live<T> decision) {
    try (CurrentCalls.Scope scope = CurrentCalls.enter(handler)) {
      return Reflection.unchecked(decision);
    }
  }

  private static Environment environment(Map<String, Object> properties) {
    var environment = new org.springframework.core.env.AbstractEnvironment() {};
    environment.getPropertySources().addFirst(new MapPropertySource("test", properties));
    return environment;
  }
}
