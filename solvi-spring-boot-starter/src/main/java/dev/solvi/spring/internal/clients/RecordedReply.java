package dev.solvi.spring.internal.clients;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.json.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * An HTTP reply from a record or a case. A write that is new gets status 200 and no body to read.
 */
final class RecordedReply {
  /** Marks the reply to a POST that may have been a question: it has status 200 and a body. */
  static final String ONLY_FOR_ITS_REQUEST = "onlyForItsRequest";

  private static final Set<String> KEYS =
      Set.of(
          "status",
          "reason",
          "headers",
          "body",
          "base64",
          "layout",
          "unread",
          "error",
          "errorMessage",
          "service",
          ONLY_FOR_ITS_REQUEST);
  private static final int OK = 200;

  private final WatchedClient client;
  private final JsonNode reply;
  private final Object @Nullable [] posted;

  RecordedReply(WatchedClient client, JsonNode reply, Object @Nullable [] posted) {
    this.client = client;
    this.reply = reply;
    this.posted = posted;
    if (!reply.isMissingNode()
        && (!reply.isObject()
            || !KEYS.containsAll(Json.keys(reply))
            || (reply.has("status") && !reply.get("status").asText().matches("[1-9]\\d\\d")))) {
      throw client.stop("a reply such as {\"status\": 200, \"body\": {\"score\": 712}}");
    }
  }

  int status() {
    return reply.path("status").asInt(OK);
  }

  String statusText(String usual) {
    return reply.path("reason").asText(usual);
  }

  /** Returns a stream that asks for the body when it is first read. */
  InputStream stream() {
    return new InputStream() {
      private @Nullable InputStream bytes;

      @Override
      public int read() throws IOException {
        return opened().read();
      }

      @Override
      public int read(byte[] into, int offset, int length) throws IOException {
        return opened().read(into, offset, length);
      }

      private InputStream opened() throws IOException {
        if (bytes == null) {
          bytes = new ByteArrayInputStream(body());
        }
        return bytes;
      }
    };
  }

  Map<String, List<String>> headers() {
    var headers = new TreeMap<String, List<String>>(String.CASE_INSENSITIVE_ORDER);
    for (Map.Entry<String, JsonNode> header : Json.members(reply.path("headers"))) {
      JsonNode value = header.getValue();
      headers.put(header.getKey(), value.isArray() ? Json.texts(value) : List.of(value.asText()));
    }
    if (reply.has("body") && !reply.has("service")) {
      headers.putIfAbsent(
          "content-type",
          List.of(reply.get("body").isTextual() ? "text/plain;charset=UTF-8" : "application/json"));
    }
    if (reply.has("body")) { // a mask may have changed its length

      int length = HttpBodies.bytes(reply, HttpBodies.contentType(headers)).length;
      headers.put("content-length", List.of(String.valueOf(length)));
    }
    return headers;
  }

  /** Whether to read the body could stop the re-run. */
  boolean mayLackItsBody() {
    return reply.isMissingNode() || reply.has("unread") || reply.has(ONLY_FOR_ITS_REQUEST);
  }

  /** Call it only when the application reads the body, since the record may not answer. */
  byte[] body() throws IOException {
    if (reply.has("error")) {
      throw HttpErrors.rebuild(reply, client);
    } else if (reply.isMissingNode() || reply.has("unread")) {
      throw client.stop(
          reply.path("unread").asText("the reply to a request that it did not make before"));
    } else if (posted != null
        && reply.has(ONLY_FOR_ITS_REQUEST)
        && !Boolean.TRUE.equals(
            client.handle(HttpExchanges.class, "sameReply", posted, () -> false))) {
      throw client.stop("the reply to a POST that has changed");
    }
    return HttpBodies.bytes(reply, HttpBodies.contentType(headers()));
  }
}
