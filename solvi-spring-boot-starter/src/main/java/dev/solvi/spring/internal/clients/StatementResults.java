package dev.solvi.spring.internal.clients;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.internal.json.Json;
import java.lang.reflect.Method;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What one execution of a statement gave: copied from the driver, or else read from a record. */
final class StatementResults {
  private final WatchedClient client;
  private final ClientCall<@Nullable Object> call;
  private final ObjectNode reply = Json.object();
  private final List<RowCapture> captures = new ArrayList<>();
  private boolean passed;

  StatementResults(WatchedClient client, ClientCall<@Nullable Object> call) {
    this.client = client;
    this.call = call;
  }

  boolean isLive() {
    return call.isLive();
  }

  /**
   * Returns what the execution returns.
   *
   * @param size how many entries a batch has
   */
  @Nullable Object returned(Class<?> type, int size) throws SQLException {
    if (call.isLive()) {
      Object result = call.result();
      return result instanceof Boolean ? result : copy("execute", result);
    }
    JsonNode recorded = call.recorded(client);
    SqlErrors.throwAny(recorded);
    if (type == ResultSet.class) {
      return RecordedRows.of(client, recorded);
    } else if (type == boolean.class) {
      return RecordedRows.areIn(recorded);
    } else if (!type.isArray()) {
      return count(type, recorded);
    }
    JsonNode counts = recorded.path("counts");
    IntStream each = IntStream.range(0, size).map(i -> counts.path(i).asInt(1));
    return type == int[].class ? each.toArray() : each.asLongStream().toArray();
  }

  /** Notes what a method of the real statement has returned, and returns what stands for it. */
  @Nullable Object copy(String method, @Nullable Object result) {
    if (result instanceof ResultSet rows) {
      boolean keys = method.equals("getGeneratedKeys");
      var capture =
          new RowCapture(
              rows, keys ? reply.putObject("keys") : reply, () -> call.record(reply::deepCopy));
      captures.add(capture);
      return capture.resultSet();
    } else if (result instanceof Number count && !passed) {
      reply.put("count", count.longValue());
    } else if (result instanceof int[] counts) {
      IntStream.of(counts).forEach(reply.putArray("counts")::add);
    } else if (result instanceof long[] counts) {
      Arrays.stream(counts).forEach(reply.putArray("counts")::add);
    } else if (result instanceof Boolean another) {
      passed = true;
      if (another) {
        return client.unrecorded("a statement with several results", () -> result);
      }
    }
    return result;
  }

  /** Answers a method that asks the statement for its results. */
  @Nullable Object recorded(Method method) {
    JsonNode recorded = call.recorded(client);
    boolean rows = RecordedRows.areIn(recorded);
    return switch (method.getName()) {
      case "getGeneratedKeys" -> {
        if (!recorded.has("keys")) {
          throw client.stop("generated keys, such as {\"keys\": [{\"id\": 1}]}");
        }
        yield RecordedRows.of(client, recorded.get("keys"));
      }
      case "getResultSet" -> rows && !passed ? RecordedRows.of(client, recorded) : null;
      case "getMoreResults" -> {
        passed = true;
        yield false;
      }
      default -> count(method.getReturnType(), rows || passed ? IntNode.valueOf(-1) : recorded);
    };
  }

  /** Gives the record what there is, since the application can ask for no more. */
  void finish() {
    if (call.isLive()) {
      captures.forEach(RowCapture::finish);
      call.record(reply::deepCopy);
    }
  }

  /** A write that was never recorded is taken to reach one row. It is reported as a change. */
  private static Object count(Class<?> type, JsonNode recorded) {
    long count = (recorded.isNumber() ? recorded : recorded.path("count")).asLong(1);
    return type == int.class ? (Object) (int) count : (Object) count;
  }
}
