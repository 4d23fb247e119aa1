package dev.solvi.spring.internal.clients;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A plain or prepared statement of a decision. In a build there is no real one behind it. */
final class WatchedStatement implements Reflection.Calls {
  private final WatchedClient client;
  private final Connection connection;
  private final @Nullable Statement real;
  private final @Nullable String prepared;
  private final Consumer<WatchedStatement> closed;
  private final StatementValues values = new StatementValues();
  private @Nullable StatementResults results;
  private long maxRows;

  WatchedStatement(
      WatchedClient client,
      Connection connection,
      @Nullable Statement real,
      @Nullable String prepared,
      Consumer<WatchedStatement> closed) {
    this.client = client;
    this.connection = connection;
    this.real = real;
    this.prepared = prepared;
    this.closed = closed;
  }

  @Override
  public @Nullable Object take(Object proxy, Method method, @Nullable Object[] arguments)
      throws Throwable {
    WatchedClient.Live<@Nullable Object> live = () -> passOn(method, arguments);
    String name = method.getName();
    switch (name) {
      case "execute", "executeQuery", "executeUpdate", "executeLargeUpdate" -> {
        return ofTheDecision(
            () -> execute(method, arguments.length > 0 ? (String) arguments[0] : prepared, live),
            live);
      }
      case "executeBatch", "executeLargeBatch" -> {
        return ofTheDecision(() -> executeBatch(method, live), live);
      }
      case "getGeneratedKeys",
          "getResultSet",
          "getMoreResults",
          "getUpdateCount",
          "getLargeUpdateCount" -> {
        if (results != null) {
          return results.isLive() ? results.copy(name, live.run()) : results.recorded(method);
        }
      }
      case "getConnection" -> {
        return connection;
      }
      case "unwrap", "getMetaData" -> {
        return client.unrecorded("Statement." + name, live);
      }
      case "close" -> {
        finish();
        closed.accept(this);
      }
      default -> {
        Object result = live.run();
        note(method, arguments);
        return result;
      }
    }
    return live.run();
  }

  private @Nullable Object ofTheDecision(
      WatchedClient.Live<@Nullable Object> watched, WatchedClient.Live<@Nullable Object> live) {
    finish();
    return WatchedClient.joining(
        values.given(),
        () -> real == null || WatchedClient.inADecision() ? watched.run() : live.run());
  }

  /** Ends the record of the latest execution. */
  void finish() {
    if (results != null) {
      results.finish();
      results = null;
    }
  }

  private void note(Method method, @Nullable Object[] arguments) {
    switch (method.getName()) {
      case "clearParameters" -> values.clear();
      case "clearBatch" -> values.takeBatch();
      case "setMaxRows", "setLargeMaxRows" ->
          maxRows = ((Number) requireNonNull(arguments[0])).longValue();
      case "addBatch" ->
          values.addToBatch(
              arguments.length == 0
                  ? values.byName(text(prepared))
                  : TextNode.valueOf(text((String) arguments[0]).sql()));
      default -> {
        if (method.getDeclaringClass() == PreparedStatement.class && arguments.length > 1) {
          values.set(method.getName(), arguments);
        }
      }
    }
  }

  private @Nullable Object execute(
      Method method, @Nullable String written, WatchedClient.Live<@Nullable Object> live)
      throws SQLException {
    String obstacle = values.obstacle();
    if (obstacle != null) {
      return client.unrecorded(obstacle, live);
    }
    SqlText sql = text(written);
    ObjectNode named = values.byName(sql);
    if (maxRows > 0) {
      named.put("(maxRows)", maxRows);
    }
    boolean forRows = method.getReturnType() == ResultSet.class;
    // A select that is run for no rows is run for its effect, as that of a stored function.
    boolean plain = sql.verb().equals("query") ? forRows : !sql.verb().isEmpty();
    String verb = plain ? sql.verb() : forRows ? "call" : "execute";
    return start(verb, sql.sql(), named, live).returned(method.getReturnType(), 0);
  }

  private @Nullable Object executeBatch(Method method, WatchedClient.Live<@Nullable Object> live)
      throws SQLException {
    String obstacle = values.batchObstacle();
    ArrayNode batch = values.takeBatch();
    return obstacle != null
        ? client.unrecorded(obstacle, live)
        : start("batch", text(prepared).sql(), batch, live)
            .returned(method.getReturnType(), batch.size());
  }

  private StatementResults start(
      String verb, String sql, JsonNode named, WatchedClient.Live<@Nullable Object> live) {
    Object[] arguments = {sql, named};
    results =
        new StatementResults(
            client, client.call(SqlStatements.class, verb, arguments, live, SqlErrors::reply));
    return results;
  }

  private @Nullable Object passOn(Method method, @Nullable Object[] arguments) throws Throwable {
    if (real != null) {
      return Reflection.invoke(real, method, arguments);
    }
    // Spring asks for a parameter's type only to set a null.
    return method.getReturnType() == ParameterMetaData.class
        ? Reflection.proxy(
            ParameterMetaData.class, (p, asked, a) -> Reflection.zero(asked.getReturnType()))
        : Reflection.zero(method.getReturnType());
  }

  private static SqlText text(@Nullable String sql) {
    return SqlText.of(requireNonNullElse(sql, ""));
  }
}
