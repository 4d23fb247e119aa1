package dev.solvi.spring.internal.clients;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.internal.json.Json;
import java.io.EOFException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpTimeoutException;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Function;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLHandshakeException;

/** Keeps of a failed exchange the nearest class of the JDK. Its message may quote a URL. */
final class HttpErrors {
  private static final Map<String, Function<String, IOException>> KNOWN =
      Map.ofEntries(
          kind("IOException", IOException::new),
          kind("EOFException", EOFException::new),
          kind("InterruptedIOException", InterruptedIOException::new),
          kind("SocketException", SocketException::new),
          kind("SocketTimeoutException", SocketTimeoutException::new),
          kind("ConnectException", ConnectException::new),
          kind("NoRouteToHostException", NoRouteToHostException::new),
          kind("UnknownHostException", UnknownHostException::new),
          kind("HttpTimeoutException", HttpTimeoutException::new),
          kind("HttpConnectTimeoutException", HttpConnectTimeoutException::new),
          kind("ReadTimeoutException", message -> new ReadTimeoutException()),
          kind("SSLException", SSLException::new),
          kind("SSLHandshakeException", SSLHandshakeException::new));

  /** Stands for the time-out of Reactor Netty, which is no {@code IOException}. */
  static final class ReadTimeoutException extends IOException {
    private static final long serialVersionUID = 1;
  }

  private HttpErrors() {}

  static ObjectNode reply(Throwable failure) {
    if (!(failure instanceof IOException)) {
      return WatchedClient.unrecordedReply(
          "an exchange that ended in " + failure.getClass().getName());
    }
    Class<?> type = failure.getClass();
    while (!KNOWN.containsKey(type.getSimpleName())) {
      type = type.getSuperclass();
    }
    ObjectNode reply = Json.object().put("error", type.getSimpleName());
    String message = failure.getMessage();
    return message == null || message.contains("://") ? reply : reply.put("errorMessage", message);
  }

  static IOException rebuild(JsonNode reply, WatchedClient client) {
    Function<String, IOException> kind = KNOWN.get(reply.path("error").asText());
    if (kind == null) {
      throw client.stop("an \"error\" that is one of " + new TreeSet<>(KNOWN.keySet()));
    }
    return kind.apply(reply.path("errorMessage").textValue());
  }

  private static Map.Entry<String, Function<String, IOException>> kind(
      String name, Function<String, IOException> maker) {
    return Map.entry(name, maker);
  }
}
