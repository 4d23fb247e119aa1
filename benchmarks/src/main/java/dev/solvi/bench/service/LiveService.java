package dev.solvi.bench.service;

import dev.solvi.bench.harness.MavenProject;
import java.io.IOException;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** The example's service with a database server and a bureau of its own, all on loopback. */
public final class LiveService implements AutoCloseable {
  static final int CUSTOMERS = 1000;

  private final MavenProject project;
  private final Map<String, String> ports = new HashMap<>();
  private final List<Process> processes = new ArrayList<>();

  public LiveService(MavenProject project) throws IOException {
    this.project = project;
    for (String name : List.of("DATABASE_PORT", "BUREAU_PORT", "SERVER_PORT")) {
      try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
        ports.put(name, String.valueOf(free.getLocalPort()));
      }
    }
  }

  /** Starts all three, and waits until the service answers. */
  public void start(boolean recording) throws IOException, InterruptedException {
    Path log = project.file(recording ? "recording.log" : "plain.log");
    launch(log, "-cp", "target/h2.jar", "demo/Backends.java");
    launch(log, "-jar", "target/loan-service.jar", "--solvi.enabled=" + recording);
    for (int attempts = 600; ; attempts--) {
      try {
        open("/actuator/health").getResponseCode();
        return;
      } catch (ConnectException notYet) {
        if (attempts == 0) {
          throw new IllegalStateException("the service did not start; see " + log, notYet);
        }
        Thread.sleep(200);
      }
    }
  }

  private void launch(Path log, String... arguments) throws IOException {
    var command = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/java"));
    command.addAll(List.of(arguments));
    var builder =
        new ProcessBuilder(command)
            .directory(project.file("pom.xml").resolveSibling("").toFile())
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
    builder.environment().putAll(ports);
    processes.add(0, builder.start());
  }

  /** Sends these customers' applications one after another, and returns the replies. */
  public List<String> apply(int firstCustomer, int count) throws IOException {
    var replies = new ArrayList<String>(count);
    for (int id = firstCustomer; id < firstCustomer + count; id++) {
      HttpURLConnection request = open("/applications");
      request.setRequestProperty("Content-Type", "application/json");
      request.setDoOutput(true);
      String application =
          "{\"customerId\": %s, \"amount\": %s, \"months\": %s}"
              .formatted(id, 2000 + id * 131 % 220 * 100, 12 * (1 + id % 5));
      request.getOutputStream().write(application.getBytes(StandardCharsets.UTF_8));
      try (var reply = request.getInputStream()) {
        replies.add(new String(reply.readAllBytes(), StandardCharsets.UTF_8));
      }
    }
    return replies;
  }

  private HttpURLConnection open(String path) throws IOException {
    URI address = URI.create("http://127.0.0.1:" + ports.get("SERVER_PORT") + path);
    return (HttpURLConnection) address.toURL().openConnection();
  }

  /** Stops the service first, so that it saves what is pending. */
  @Override
  public void close() {
    for (Process process : processes) {
      process.destroy();
      process.onExit().completeOnTimeout(process, 1, TimeUnit.MINUTES).join().destroyForcibly();
    }
  }
}
