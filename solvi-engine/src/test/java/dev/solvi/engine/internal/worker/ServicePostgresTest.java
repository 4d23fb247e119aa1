package dev.solvi.engine.internal.worker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.solvi.store.DecisionStore;
import dev.solvi.store.Recorder;
import java.io.IOException;
import java.net.URLEncoder;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The store check on PostgreSQL, in a schema of each test's own. */
@Tag("current-jackson")
class ServicePostgresTest extends ServiceFixture {
  private static final String SERVER = System.getenv().getOrDefault("SOLVI_TEST_POSTGRES", "");

  /** It has the characters of a generated password, which a query would take for its own. */
  private final String schema = "\"a+b&" + UUID.randomUUID() + "\"";

  private final String location = SERVER + (SERVER.contains("?") ? "&" : "?") + "currentSchema=";
  private final String keys = URL + ", 'store': '" + location + "${env.SCHEMA}'";
  private DecisionStore store;

  @BeforeAll
  static void requireAServer() {
    assumeTrue(!SERVER.isEmpty(), "set SOLVI_TEST_POSTGRES to a JDBC URL, as .ci/run does");
  }

  @BeforeEach
  void recordInTheSchema() throws SQLException {
    execute("CREATE SCHEMA " + schema);
    store = DecisionStore.open(location + URLEncoder.encode(schema, UTF_8));
    properties.put("env.SCHEMA", schema);
    service =
        (exchange, state) -> {
          Recorder.strict(store)
              .taggingEvaluations(
                  () -> exchange.getRequestHeaders().getFirst(Recorder.EVALUATION_HEADER))
              .record("loans", Map.of(), () -> Map.of("outcome", "APPROVE"));
          reply(exchange, 200, "{'outcome': 'APPROVE'}");
        };
  }

  @AfterEach
  void dropTheSchema() throws SQLException {
    store.close();
    execute("DROP SCHEMA " + schema + " CASCADE");
  }

  @Test
  void recordsAreFoundAndAnEditedOneBreaksTheChain() throws Exception {
    run(keys, APPROVED, APPROVED).passes();

    timeout = Duration.ofSeconds(2);
    execute(
        "UPDATE " + schema + ".solvi_decisions SET record = replace(record, 'APPROVE', 'REFER')");
    run(keys, APPROVED).fails().says("is broken: record 1 does not match").omits("password=");
  }

  @Test
  void aStoreThatRefusesTheLoginFailsWithoutItsPassword() throws IOException {
    timeout = Duration.ofSeconds(2);
    properties.put("env.PASSWORD", "hush&hush");
    String stranger = SERVER.replaceFirst("\\?.*", "") + "?user=nobody&password=${env.PASSWORD}";

    run(URL + ", 'store': '" + stranger + "'", APPROVED)
        .fails()
        .says("was not checked")
        .omits("hush");
  }

  private static void execute(String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection(SERVER);
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
