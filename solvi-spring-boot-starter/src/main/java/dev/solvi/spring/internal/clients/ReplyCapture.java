package dev.solvi.spring.internal.clients;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.internal.calls.CallHandler;
import dev.solvi.internal.calls.CurrentCalls;
import dev.solvi.internal.json.Json;
import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Copies a real reply while the application reads it. Thread-safe, and it never throws. */
final class ReplyCapture {
  private static final NamePattern OF_THE_CONNECTION =
      new NamePattern(":.*|connection|keepalive|transferencoding");
  private static final int OK = 200;

  private final HttpService service;
  private final URI uri;
  private final ClientCall<?> call;
  private final Object @Nullable [] posted;
  private final @Nullable CallHandler decision = CurrentCalls.handler();
  private ByteArrayOutputStream body = new ByteArrayOutputStream();
  private Map<String, List<String>> headers = Map.of();
  private int status;
  private @Nullable String reason;
  private boolean ended;

  ReplyCapture(HttpService service, URI uri, ClientCall<?> call, Object @Nullable [] posted) {
    this.service = service;
    this.uri = uri;
    this.call = call;
    this.posted = posted;
  }

  synchronized void begin(int status, @Nullable String reason, Map<String, List<String>> headers) {
    this.reason = reason;
    this.status = status;
    this.headers = headers;
  }

  /** Whether more of the body is wanted. */
  synchronized boolean isOpen() {
    return !ended;
  }

  synchronized void add(ByteBuffer bytes) {
    if (ended) {
      return;
    } else if (body.size() + bytes.remaining() > WatchedClient.MAX_BYTES) {
      end(() -> head().put("unread", "a reply's body of more than 1 MB"));
      return;
    }
    byte[] copy = new byte[bytes.remaining()];
    bytes.duplicate().get(copy);
    body.writeBytes(copy);
  }

  synchronized void complete() {
    end(this::whole);
  }

  /** The application has stopped reading. A JSON value that is whole is all that there was. */
  synchronized void abandon() {
    end(
        () -> {
          if (status == 0) {
            return WatchedClient.unrecordedReply("a reply that production did not wait for");
          }
          return HttpBodies.tree(body.toString(UTF_8)).isContainerNode()
              ? whole()
              : head().put("unread", "a reply's body that production did not read");
        });
  }

  synchronized void fail(Throwable failure) {
    end(() -> head().setAll(HttpErrors.reply(failure)));
  }

  private void end(Supplier<ObjectNode> reply) {
    if (!ended) {
      ended = true;
      call.record(reply);
      body = new ByteArrayOutputStream(0);
    }
  }

  private ObjectNode head() {
    ObjectNode reply = Json.object();
    if (status != 0) {
      var shown = new TreeMap<String, List<String>>();
      headers.forEach(
          (written, values) -> {
            String name = written.toLowerCase(Locale.ROOT);
            if (!OF_THE_CONNECTION.matches(name)) {
              shown.put(
                  name,
                  values.stream()
                      .map(value -> service.credentials().inAReplyHeader(name, value))
                      .toList());
            }
          });
      reply.put("status", status).set("headers", HttpBodies.object(shown));
      if (reason != null && status != OK) {
        reply.put("reason", reason);
      }
    }
    return reply.set("service", service.properties().get().serviceAt(uri));
  }

  private ObjectNode whole() {
    ObjectNode reply = head();
    byte[] bytes = body.toByteArray();
    String text = HttpBodies.text(bytes, HttpBodies.contentType(headers));
    if (text == null) {
      reply.put("base64", Base64.getEncoder().encodeToString(bytes));
    } else if (!text.isEmpty()) {
      JsonNode tree = HttpBodies.tree(text);
      reply.set("body", service.credentials().inABody(tree, requireNonNullElse(uri.getPath(), "")));
      String layout = tree.isContainerNode() ? HttpBodies.layout(text) : null;
      if (layout != null) {
        reply.put("layout", layout);
      }
    }
    if (posted != null && status == OK && bytes.length > 0) {
      reply.put(RecordedReply.ONLY_FOR_ITS_REQUEST, true);
      noteTheQuestion(posted);
    }
    return reply;
  }

  @SuppressWarnings("try")
  private void noteTheQuestion(Object[] request) {
    if (decision != null) {
      try (CurrentCalls.Scope ours = CurrentCalls.enter(decision)) {
        service.client().handle(HttpExchanges.class, "sameReply", request, () -> true);
      }
    }
  }
}
