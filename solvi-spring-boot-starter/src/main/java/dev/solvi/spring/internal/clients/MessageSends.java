package dev.solvi.spring.internal.clients;

import static dev.solvi.internal.calls.CallEffect.WRITE;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.calls.CallEffect.Declared;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A broker or a mail server, as records and cases see it. */
interface MessageSends {
  /**
   * The destination is a topic, an exchange or a queue. The reply has an {@code error} if a Kafka
   * send failed later.
   */
  @Declared(WRITE)
  CompletableFuture<JsonNode> send(
      String destination, @Nullable Object key, @Nullable Object payload, JsonNode headers);

  @Declared(WRITE)
  CompletableFuture<JsonNode> send(JsonNode mail);
}
