package dev.solvi.spring.internal.clients;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.solvi.internal.json.MapNode;
import dev.solvi.internal.json.PlainJson;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One call of a client: either it was really made, or a record or a case has answered it. */
final class ClientCall<T extends @Nullable Object> {
  private final CompletableFuture<@Nullable Object> reply = new CompletableFuture<>();

  private boolean live;
  private @Nullable T result;
  private @Nullable Throwable failure;
  private JsonNode recorded = MissingNode.getInstance();

  CompletableFuture<@Nullable Object> run(
      WatchedClient.Live<T> work, Function<Throwable, @Nullable JsonNode> failures)
      throws Throwable {
    live = true;
    try {
      result = work.run();
    } catch (Throwable e) {
      JsonNode described = described(() -> failures.apply(e));
      if (described == null) {
        throw e;
      }
      failure = e;
      reply.complete(forTheRecorder(described));
    }
    return reply;
  }

  void answer(@Nullable Object future) {
    if (!live
        && future instanceof CompletableFuture<?> given
        && given.join() instanceof JsonNode node
        && !node.isNull()) {
      recorded = node;
    }
  }

  boolean isLive() {
    return live;
  }

  /** Returns or throws what the real call did. */
  @SuppressWarnings("NullAway") // null only where T allows it
  T result() {
    if (failure != null) {
      throw Reflection.rethrow(failure);
    }
    return result;
  }

  /** Gives the real call's reply to the record. Only the first one counts. */
  void record(Supplier<? extends JsonNode> described) {
    if (!reply.isDone()) {
      reply.complete(forTheRecorder(requireNonNull(described(described::get))));
    }
  }

  /** A recorder takes a view as it is, where a tree would go through Jackson. */
  private static @Nullable Object forTheRecorder(JsonNode reply) {
    return PlainJson.view(MapNode.throughout(reply));
  }

  /** A failure of ours must not reach the application. */
  private static @Nullable JsonNode described(Supplier<@Nullable JsonNode> description) {
    try {
      return description.get();
    } catch (RuntimeException | LinkageError | StackOverflowError e) {
      return WatchedClient.unrecordedReply("a reply that could not be recorded");
    }
  }

  /** Returns the reply of a call that was not made; a missing node for a new write. */
  JsonNode recorded(WatchedClient client) {
    if (recorded.has(WatchedClient.UNRECORDED)) {
      throw client.stop(recorded.get(WatchedClient.UNRECORDED).asText());
    }
    return recorded;
  }
}
