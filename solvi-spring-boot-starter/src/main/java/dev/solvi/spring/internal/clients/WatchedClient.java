package dev.solvi.spring.internal.clients;

import static dev.solvi.internal.calls.CallEffect.READ;
import static dev.solvi.internal.calls.CallEffect.READ_AND_WRITE;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.internal.calls.CallEffect.Declared;
import dev.solvi.internal.calls.CallHandler;
import dev.solvi.internal.calls.Collaborator;
import dev.solvi.internal.calls.CurrentCalls;
import dev.solvi.internal.calls.ReceiverSource;
import dev.solvi.internal.calls.UnseenCode;
import dev.solvi.internal.calls.WatchedMethod;
import dev.solvi.internal.json.Json;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One client under its name: sends its calls, as methods of an interface, to the decision. */
final class WatchedClient {
  /** The most of a body, or of a query's values, that a record holds. */
  static final int MAX_BYTES = 1 << 20;

  /** The most rows of a result or a batch that a record holds. */
  static final int MAX_ROWS = 1000;

  /** The key under which a reply says why it is not whole. */
  static final String UNRECORDED = "unrecorded";

  /** The real work of a call. */
  @FunctionalInterface
  interface Live<T extends @Nullable Object> {
    @Nullable T run() throws Throwable;
  }

  /** What a record cannot hold. */
  interface Limits {
    @Declared(READ_AND_WRITE)
    void unrecorded(String what);

    @Declared(READ)
    boolean needs(String what);
  }

  private final String name;
  private final ReceiverSource.@Nullable Surroundings build;
  private final Supplier<List<UnseenCode>> code;
  private final Map<String, WatchedMethod> methods = new ConcurrentHashMap<>();

  /** The surroundings are null in production. */
  WatchedClient(String name, ReceiverSource.@Nullable Surroundings build) {
    this(name, build, List::of);
  }

  /** Also takes the project's code that the client runs as it sends. */
  WatchedClient(
      String name, ReceiverSource.@Nullable Surroundings build, Supplier<List<UnseenCode>> code) {
    this.code = code;
    this.name = name;
    this.build = build;
  }

  static boolean inADecision() {
    return CurrentCalls.handler() != null;
  }

  /** Whether a call may still turn out to be a decision's, by what it is passed. */
  static boolean mayBeInADecision() {
    return CurrentCalls.mayBeListening() && !CurrentCalls.isInsideACollaborator();
  }

  /** Does some work for the decision that holds any of these objects, if the thread has none. */
  @SuppressWarnings("try")
  static <T extends @Nullable Object> T joining(@Nullable Object[] arguments, Live<T> work) {
    try (CurrentCalls.Scope joined = CurrentCalls.joining(arguments)) {
      return Reflection.unchecked(work);
    }
  }

  String name() {
    return name;
  }

  /** Whether this is a build, which has no server. */
  boolean isOffline() {
    return build != null;
  }

  /**
   * Makes a call whose method returns a future reply, so that what streams in can be recorded as
   * the application reads it.
   *
   * @param failures gives the reply for what the real call throws; null leaves it to the recorder
   */
  @SuppressWarnings("FutureReturnValueIgnored") // the handler takes it
  <T extends @Nullable Object> ClientCall<T> call(
      Class<?> api,
      String method,
      @Nullable Object[] arguments,
      Live<T> live,
      Function<Throwable, @Nullable JsonNode> failures) {
    var call = new ClientCall<T>();
    Object reply = handle(api, method, arguments, () -> call.run(live, failures));
    call.answer(reply);
    return call;
  }

  /** Sends one call of an interface's method to the decision. */
  @Nullable Object handle(
      Class<?> api, String method, @Nullable Object[] arguments, CallHandler.LiveCall live) {
    WatchedMethod watched =
        methods.computeIfAbsent(
            api.getSimpleName() + method + arguments.length,
            key ->
                new Collaborator(name, api)
                    .running(any -> code.get())
                    .method(find(api, method, arguments.length)));
    return Reflection.unchecked(
        () -> CurrentCalls.call(watched, arguments, () -> withServer(live::proceed)));
  }

  /** Does what needs the real server, which a build refuses. */
  <T extends @Nullable Object> T withServer(Live<T> live) {
    if (isOffline()) {
      throw new IllegalStateException(
          name
              + " has no server in a build, and was used outside a decision or with no answer"
              + " given. Add the call to the case's \"given\", or make it inside the decision");
    }
    return Reflection.unchecked(live);
  }

  /** Does what a record cannot hold. The decision then cannot be re-run. */
  <T extends @Nullable Object> T unrecorded(String what, Live<T> live) {
    if (inADecision()) {
      var isLive = new AtomicBoolean();
      if (!isOffline()) {
        handle(
            Limits.class,
            "unrecorded",
            new Object[] {what},
            () -> {
              isLive.set(true);
              return null;
            });
      }
      if (!isLive.get()) {
        throw stop(what);
      }
    }
    return withServer(live);
  }

  /** Stops a re-run that needs what its record lacks. The text holds no production value. */
  RuntimeException stop(String what) {
    String why =
        "for %s, the code needs %s. There is no such answer: give one, or list the bean that makes the call in solvi.watch and record again"
            .formatted(name, what);
    if (build != null) {
      return build.stop(why);
    }
    // A production client that a build's own factory has made is stopped by a call that no record
    // has.
    handle(Limits.class, "needs", new Object[] {what}, () -> false);
    return new IllegalStateException(why);
  }

  static ObjectNode unrecordedReply(String what) {
    return Json.object().put(UNRECORDED, what);
  }

  private static Method find(Class<?> api, String name, int parameters) {
    return Stream.of(api.getMethods())
        .filter(method -> method.getName().equals(name) && method.getParameterCount() == parameters)
        .findFirst()
        .orElseThrow();
  }
}
