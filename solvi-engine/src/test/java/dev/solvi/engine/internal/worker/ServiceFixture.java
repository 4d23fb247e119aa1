package dev.solvi.engine.internal.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.solvi.engine.internal.files.CaseFiles;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SearchSettings;
import dev.solvi.engine.internal.protocol.ServiceRequest;
import dev.solvi.internal.json.JsonReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Runs a case file against a service on loopback. Single quotes stand for double. */
abstract class ServiceFixture {
  static final String URL = "'url': 'http://127.0.0.1:${port}/decide'";
  static final String APPROVED = "{'state': {'score': 700}, 'expected': {'outcome': 'APPROVE'}}";

  interface Service {
    void handle(HttpExchange exchange, JsonNode state) throws Exception;
  }

  @TempDir Path module;
  final Map<String, String> properties = new HashMap<>();
  final List<ServiceRequest.Server> servers = new ArrayList<>();
  final List<String> requests = new CopyOnWriteArrayList<>();
  final ExecutorService threads = Executors.newCachedThreadPool();
  volatile Service service = (exchange, state) -> reply(exchange, 200, "{'outcome': 'APPROVE'}");
  Duration timeout = Duration.ofSeconds(30);
  SearchSettings search = SearchSettings.NONE;
  @Nullable String filter;
  private HttpServer server;

  @BeforeEach
  void startTheService() throws IOException {
    // Or each reply would wait for a delayed acknowledgement.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setExecutor(threads);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            requests.add(exchange.getRequestMethod() + " " + exchange.getRequestURI() + " " + body);
            service.handle(exchange, JsonReader.parse(body));
          } catch (Exception e) {
            throw new IOException(e);
          }
        });
    server.start();
    properties.put("port", Integer.toString(server.getAddress().getPort()));
  }

  @AfterEach
  void stopTheService() {
    threads.shutdownNow();
    server.stop(0);
  }

  static void reply(HttpExchange exchange, int status, String json) throws IOException {
    reply(exchange, status, "application/json", json.replace('\'', '"').getBytes(UTF_8));
  }

  static void reply(HttpExchange exchange, int status, String type, byte[] body)
      throws IOException {
    exchange.getResponseHeaders().set("Content-Type", type);
    exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
    exchange.getResponseBody().write(body);
  }

  void replies(int status, String json) {
    service = (exchange, state) -> reply(exchange, status, json);
  }

  ModuleLayout layout() {
    return GoalRunner.layout("loans", module, List.of(module));
  }

  Path write(String name, String keys, String... cases) throws IOException {
    String json = "{" + keys + ",\n'cases': [\n" + String.join(",\n", cases) + "]}";
    return Files.writeString(module.resolve(name), json.replace('\'', '"'));
  }

  Request.Test test() throws IOException {
    return new Request.Test(CaseFiles.find(List.of(module)), filter, null, null, search, List.of());
  }

  FinishedGoal run(String keys, String... cases) throws IOException {
    write("cases.json", keys, cases);
    List<ServiceRequest.Named> named =
        properties.entrySet().stream()
            .map(property -> new ServiceRequest.Named(property.getKey(), property.getValue()))
            .toList();
    return run(new ServiceRequest(test(), named, servers));
  }

  FinishedGoal run(Request.Goal goal) throws IOException {
    Path scratch = Files.createTempDirectory(module, "scratch");
    return new GoalRunner(layout()).timeout(timeout).scratch(scratch).run(goal);
  }

  JsonNode json(String name) throws IOException {
    return JsonReader.parse(Files.readString(layout().results().resolve(name)));
  }
}
