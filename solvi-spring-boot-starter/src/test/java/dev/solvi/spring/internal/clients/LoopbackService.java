package dev.solvi.spring.internal.clients;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A bureau and a payment service on loopback. */
public final class LoopbackService implements AutoCloseable {
  static final String SCORE = "{\n  \"score\": 712,\n  \"limit\": 40.10\n}";

  final List<String> received = new CopyOnWriteArrayList<>();
  private final HttpServer server;

  public LoopbackService() {
    server =
        Reflection.unchecked(
            () -> HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0));
    serve("/score", 200, SCORE);
    serve("/payments", 201, "{\"id\":\"p-1\"}");
    serve("/unknown", 404, "{\"why\":\"no file\"}");
    serve("/oauth/token", 200, "{\"access_token\":\"issued-s3cret\"}");
    serve("/large", 200, "x".repeat(WatchedClient.MAX_BYTES + 1));
    server.createContext("/silent", exchange -> {});
    server.start();
  }

  public String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  private void serve(String path, int status, String body) {
    server.createContext(
        path,
        exchange -> {
          received.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
          byte[] bytes = body.getBytes(UTF_8);
          exchange.getResponseHeaders().add("Content-Type", "application/json");
          exchange.getResponseHeaders().add("Set-Cookie", "session=cookie-s3cret");
          exchange.getResponseHeaders().add("Connection", "close");
          exchange.sendResponseHeaders(status, bytes.length);
          exchange.getResponseBody().write(bytes);
          exchange.close();
        });
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
