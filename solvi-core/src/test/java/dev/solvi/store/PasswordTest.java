package dev.solvi.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Arrays;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A password in a store's URL is in no exception, and not in the driver's log either. */
class PasswordTest {
  private final Logger driver = Logger.getLogger("org.postgresql");
  private final ByteArrayOutputStream log = new ByteArrayOutputStream();
  private final StreamHandler handler = new StreamHandler(log, new SimpleFormatter());

  @BeforeEach
  void listenToTheDriver() {
    handler.setLevel(Level.ALL);
    driver.setLevel(Level.FINE);
    driver.addHandler(handler);
  }

  @AfterEach
  void stopListening() {
    driver.removeHandler(handler);
    driver.setLevel(null);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      jdbc:postgresql://HOST/loans?user=app&password=hunter2            | jdbc:postgresql://HOST/loans:
      jdbc:postgresql://HOST/loans?sslpassword=hunter2&PASSWORD=hunter%2 | jdbc:postgresql://HOST/loans:
      jdbc:postgresql://app:hunter2@HOST/loans                          | jdbc:postgresql://HOST/loans:
      jdbc:postgresql://app:hunter/@hunter@HOST/loans                   | jdbc:postgresql://HOST/loans:
      jdbc:postgresql://app:hunter?2@HOST/loans                         | is not of the form
      jdbc:postgresql://HOST?password=hunter2                           | is not of the form
      jdbc:postgresql://HOST/loans;password=hunter2                     | is not of the form
      jdbc:postgresql://HOST/loans&password=hunter2                     | is not of the form
      jdbc:postgresql://HOST/loans?user=app;password=hunter2            | is not of the form
      postgres://app:hunter2@HOST/loans                                 | neither SQLite nor PostgreSQL
      JDBC:POSTGRESQL://HOST/loans?password=hunter2                     | neither SQLite nor PostgreSQL
      jdbc:mysql://HOST/loans?password=hunter2                          | neither SQLite nor PostgreSQL
      jdbc:oracle:thin:app/hunter2@HOST                                 | neither SQLite nor PostgreSQL
      jdbc:sqlite:loans.db?password=hunter2                             | neither SQLite nor PostgreSQL
      """)
  void notWhenTheUrlIsWrongOrTheServerHangsUp(String url, String message) throws IOException {
    try (var server = new ServerSocket(0, 0, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}))) {
      new Thread(() -> hangUpOnEveryone(server)).start();
      String host = "127.0.0.1:" + server.getLocalPort();

      failsWithoutThePassword(url.replace("HOST", host), message.replace("HOST", host));
    }
  }

  @Test
  void notWhenTheServerRefusesTheUser() {
    try (PostgresSchema place = PostgresSchema.create()) {
      failsWithoutThePassword(place.name() + "?user=stranger&password=hunter2", "\"stranger\"");
    }
  }

  @Test
  void notInAStoresName() {
    try (PostgresSchema place = PostgresSchema.create();
        DecisionStore store = DecisionStore.open(place.url() + "&sslpassword=hunter2")) {
      assertThat(store).hasToString(place.name());
    }
  }

  private void failsWithoutThePassword(String url, String message) {
    for (Throwable failure :
        Arrays.asList(
            catchThrowable(() -> DecisionStore.openReadOnly(url)),
            catchThrowable(() -> DecisionStore.open(url)))) {
      assertThat(failure).isInstanceOf(StoreException.class).hasMessageContaining(message);
      var trace = new StringWriter();
      failure.printStackTrace(new PrintWriter(trace));
      handler.flush();
      assertThat(trace + log.toString(UTF_8)).doesNotContain("hunter");
    }
  }

  private static void hangUpOnEveryone(ServerSocket server) {
    try {
      while (true) {
        server.accept().close();
      }
    } catch (IOException closed) {
      // The test is over.
    }
  }
}
