package dev.solvi.spring.internal.clients;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.internal.json.Json;
import java.sql.BatchUpdateException;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLInvalidAuthorizationSpecException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLNonTransientException;
import java.sql.SQLRecoverableException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransactionRollbackException;
import java.sql.SQLTransientConnectionException;
import java.sql.SQLTransientException;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps of a driver's exception what Spring translates by: JDBC's class, the state and the code.
 */
final class SqlErrors {
  private interface Maker {
    SQLException make(String message, @Nullable String state, int code);
  }

  private static final Map<String, Maker> STANDARD =
      Map.ofEntries(
          kind("SQLDataException", SQLDataException::new),
          kind("SQLFeatureNotSupportedException", SQLFeatureNotSupportedException::new),
          kind(
              "SQLIntegrityConstraintViolationException",
              SQLIntegrityConstraintViolationException::new),
          kind("SQLInvalidAuthorizationSpecException", SQLInvalidAuthorizationSpecException::new),
          kind("SQLNonTransientConnectionException", SQLNonTransientConnectionException::new),
          kind("SQLNonTransientException", SQLNonTransientException::new),
          kind("SQLRecoverableException", SQLRecoverableException::new),
          kind("SQLSyntaxErrorException", SQLSyntaxErrorException::new),
          kind("SQLTimeoutException", SQLTimeoutException::new),
          kind("SQLTransactionRollbackException", SQLTransactionRollbackException::new),
          kind("SQLTransientConnectionException", SQLTransientConnectionException::new),
          kind("SQLTransientException", SQLTransientException::new));

  private SqlErrors() {}

  static JsonNode reply(Throwable failure) {
    if (!(failure instanceof SQLException e)) {
      return WatchedClient.unrecordedReply(
          "a statement that threw " + failure.getClass().getName());
    }
    ObjectNode error = describe(e);
    if (e instanceof BatchUpdateException batch) {
      ArrayNode counts = error.putArray("counts");
      IntStream.of(requireNonNullElse(batch.getUpdateCounts(), new int[0])).forEach(counts::add);
      if (e.getNextException() != null) {
        error.set("next", describe(e.getNextException()));
      }
      if (e.getCause() instanceof SQLException cause) {
        error.set("cause", describe(cause));
      }
    }
    return Json.object().set("error", error);
  }

  static void throwAny(JsonNode reply) throws SQLException {
    if (reply.has("error")) {
      throw rebuild(reply.get("error"));
    }
  }

  private static ObjectNode describe(SQLException e) {
    Class<?> type = e.getClass();
    while (!type.getPackageName().equals("java.sql")) {
      type = type.getSuperclass();
    }
    return Json.object()
        .put("exception", type.getSimpleName())
        .put("sqlState", e.getSQLState())
        .put("errorCode", e.getErrorCode())
        .put("message", e.getMessage());
  }

  private static SQLException rebuild(JsonNode error) {
    String message = error.path("message").asText();
    String state = error.hasNonNull("sqlState") ? error.get("sqlState").asText() : null;
    int code = error.path("errorCode").asInt();
    JsonNode counts = error.path("counts");
    if (!counts.isArray()) {
      return STANDARD
          .getOrDefault(error.path("exception").asText(), SQLException::new)
          .make(message, state, code);
    }
    int[] done = IntStream.range(0, counts.size()).map(i -> counts.get(i).asInt()).toArray();
    var batch =
        new BatchUpdateException(
            message, state, code, done, error.has("cause") ? rebuild(error.get("cause")) : null);
    if (error.has("next")) {
      batch.setNextException(rebuild(error.get("next")));
    }
    return batch;
  }

  private static Map.Entry<String, Maker> kind(String name, Maker maker) {
    return Map.entry(name, maker);
  }
}
