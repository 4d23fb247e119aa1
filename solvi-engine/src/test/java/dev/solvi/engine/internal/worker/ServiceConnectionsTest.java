package dev.solvi.engine.internal.worker;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Collections;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The servers here take one request on a connection, and drop it when a second comes. */
@Tag("current-jackson")
class ServiceConnectionsTest extends ServiceFixture {
  private static final int CASES = 50;

  private final AtomicInteger carriedOut = new AtomicInteger();

  @ParameterizedTest
  @CsvSource({
    "200, HTTP/1.0 200 OK|Content-Length: 2||{}",
    "200, HTTP/1.0 200 OK|Content-Length: 0||",
    "204, HTTP/1.0 204 No Content||",
    "422, HTTP/1.0 422 Unprocessable|Content-Length: 2||{}",
    "200, HTTP/1.1 200 OK|Content-Length: 2||{}"
  })
  void noRequestGoesToAConnectionThatTheServerMayBeClosing(int status, String reply)
      throws IOException {
    String[] cases =
        Collections.nCopies(CASES, "{'state': {}, 'status': " + status + "}")
            .toArray(String[]::new);

    runAgainst(reply, cases);

    assertThat(json("integration-test.json").get("passed").asInt()).isEqualTo(CASES);
    assertThat(carriedOut).hasValue(CASES);
  }

  @Test
  void aRequestThatGetsNoReplyIsNotSentAgain() throws IOException {
    runAgainst("", APPROVED).says("broke off without a whole HTTP reply");

    assertThat(carriedOut).hasValue(1);
  }

  private FinishedGoal runAgainst(String reply, String... cases) throws IOException {
    try (var server = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      properties.put("port", Integer.toString(server.getLocalPort()));
      var unused =
          threads.submit(
              () -> {
                while (!server.isClosed()) {
                  Socket connection = server.accept();
                  var unusedAnswer = threads.submit(() -> answerOnce(connection, reply));
                }
                return null;
              });
      return run(URL, cases);
    }
  }

  /** Returns the first character of a second request, or -1. */
  private int answerOnce(Socket connection, String reply) throws IOException {
    try (connection) {
      var in = new BufferedReader(new InputStreamReader(connection.getInputStream(), US_ASCII));
      int length = 0;
      for (String line = in.readLine(); !line.isEmpty(); line = in.readLine()) {
        if (line.startsWith("Content-Length: ")) {
          length = Integer.parseInt(line.substring(line.indexOf(' ') + 1));
        }
      }
      in.skip(length);
      carriedOut.incrementAndGet();
      connection.getOutputStream().write(reply.replace("|", "\r\n").getBytes(US_ASCII));
      return reply.isEmpty() ? -1 : in.read();
    }
  }
}
