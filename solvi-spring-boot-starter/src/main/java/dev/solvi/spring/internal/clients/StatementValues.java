package dev.solvi.spring.internal.clients;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.internal.json.Json;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.util.Calendar;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The parameters that a statement has been given, and its batch so far. */
final class StatementValues {
  private final Map<Integer, @Nullable JsonNode> parameters = new TreeMap<>();
  private final Map<Integer, @Nullable Object> given = new HashMap<>();
  private ArrayNode batch = Json.array();
  private int batchSize;
  private long batchBytes;
  private @Nullable String batchObstacle;

  /** Takes the arguments of a setter of {@code PreparedStatement}. */
  void set(String setter, @Nullable Object[] arguments) {
    Object value = setter.equals("setNull") ? null : arguments[1];
    given.put((Integer) requireNonNull(arguments[0]), value);
    JsonNode node;
    try {
      if (value instanceof java.sql.Array array) {
        value = array.getArray();
      } else if (value instanceof Timestamp time
          && arguments[arguments.length - 1] instanceof Calendar) {
        value = time.toInstant();
      }
      node = SqlValues.ofParameter(value);
    } catch (SQLException | RuntimeException e) {
      node = null;
    }
    parameters.put((Integer) requireNonNull(arguments[0]), node);
  }

  /** Returns the very objects that are its parameters. */
  @Nullable Object[] given() {
    return given.values().toArray();
  }

  void clear() {
    given.clear();
    parameters.clear();
  }

  /** Says why a record cannot hold the parameters; null if it can. */
  @Nullable String obstacle() {
    if (parameters.containsValue(null)) {
      return "a parameter that is a stream, a large object or of a driver's own type";
    }
    return bytes() > WatchedClient.MAX_BYTES ? "parameters of more than 1 MB" : null;
  }

  ObjectNode byName(SqlText sql) {
    ObjectNode values = Json.object();
    parameters.forEach((index, value) -> values.set(sql.parameter(index), value));
    return values;
  }

  void addToBatch(JsonNode entry) {
    batchBytes += entry.isTextual() ? entry.asText().length() : bytes();
    if (++batchSize > WatchedClient.MAX_ROWS || batchBytes > WatchedClient.MAX_BYTES) {
      batchObstacle = "a batch of more than 1,000 rows or 1 MB";
    } else if (batchObstacle == null) {
      batchObstacle = obstacle();
      batch.add(entry);
    }
  }

  @Nullable String batchObstacle() {
    return batchObstacle;
  }

  /** Returns the batch, and starts another. */
  ArrayNode takeBatch() {
    ArrayNode taken = batch;
    batch = Json.array();
    batchSize = 0;
    batchBytes = 0;
    batchObstacle = null;
    return taken;
  }

  private long bytes() {
    return parameters.values().stream()
        .mapToLong(value -> value != null && value.isTextual() ? value.asText().length() : 0)
        .sum();
  }
}
