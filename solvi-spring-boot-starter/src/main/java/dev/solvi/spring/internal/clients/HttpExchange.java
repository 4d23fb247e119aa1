package dev.solvi.spring.internal.clients;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.json.Json;
import java.io.IOException;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/** One request that has been sent, or answered from a record. */
final class HttpExchange<T> {
  private final HttpService service;
  private final URI uri;
  private final ClientCall<T> call;
  private final Object @Nullable [] posted;

  /** The last argument is the request as it is recorded, if it is a POST. */
  HttpExchange(HttpService service, URI uri, ClientCall<T> call, Object @Nullable [] posted) {
    this.service = service;
    this.uri = uri;
    this.call = call;
    this.posted = posted;
  }

  static <T> HttpExchange<T> unrecorded(HttpService service, URI uri, T result) {
    var call = new ClientCall<T>();
    var unused = Reflection.unchecked(() -> call.run(() -> result, failure -> null));
    call.record(Json::object);
    return new HttpExchange<>(service, uri, call, null);
  }

  boolean isLive() {
    return call.isLive();
  }

  /** Returns or throws what the real client did. */
  T result() {
    return call.result();
  }

  /** Returns what copies the real reply. Call it on the decision's thread. */
  ReplyCapture capture() {
    return new ReplyCapture(service, uri, call, posted);
  }

  /** Returns the recorded reply, or throws what kept it from coming. */
  RecordedReply recorded() throws IOException {
    WatchedClient client = service.client();
    JsonNode reply = call.recorded(client);
    if (reply.has("service")
        && !service.properties().get().isServiceAt(reply.get("service"), uri)) {
      throw client.stop(
          "a reply from the service that it calls now; the recorded one is another's");
    } else if (reply.has("error") && !reply.has("status")) {
      throw HttpErrors.rebuild(reply, client);
    }
    return new RecordedReply(client, reply, posted);
  }
}
