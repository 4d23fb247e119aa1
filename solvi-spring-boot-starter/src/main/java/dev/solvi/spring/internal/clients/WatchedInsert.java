package dev.solvi.spring.internal.clients;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.internal.json.Json;
import java.lang.reflect.Method;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.SqlParameterValue;
import org.springframework.jdbc.core.namedparam.SqlParameterSource;
import org.springframework.jdbc.core.simple.SimpleJdbcInsert;
import org.springframework.jdbc.support.GeneratedKeyHolder;
import org.springframework.jdbc.support.KeyHolder;

/**
 * Watches a {@code SimpleJdbcInsert} that is kept in a field. It reads the table's columns once,
 * which no record holds, so it is watched by the values that it is given.
 */
final class WatchedInsert implements MethodInterceptor {
  private final WatchedClient client;
  private final SimpleJdbcInsert real;

  WatchedInsert(WatchedClient client, SimpleJdbcInsert real) {
    this.client = client;
    this.real = real;
  }

  @Override
  public @Nullable Object invoke(MethodInvocation invocation) throws Throwable {
    return WatchedClient.joining(invocation.getArguments(), () -> take(invocation));
  }

  private @Nullable Object take(MethodInvocation invocation) throws Throwable {
    Method method = invocation.getMethod();
    if (!method.getName().startsWith("execute") || !WatchedClient.inADecision()) {
      return invocation.proceed();
    }
    Object given = invocation.getArguments()[0];
    JsonNode values = valuesOrNull(given);
    if (values == null) {
      return client.unrecorded(
          "an insert of a stream, an object or over 1,000 rows", invocation::proceed);
    }
    String schema = real.getSchemaName() == null ? "" : real.getSchemaName() + ".";
    Object[] arguments = {"insert into " + schema + real.getTableName(), values};
    ClientCall<@Nullable Object> call =
        client.call(
            SqlStatements.class,
            values.isArray() ? "batch" : "insert",
            arguments,
            invocation::proceed,
            failure -> failure.getCause() instanceof SQLException e ? SqlErrors.reply(e) : null);
    var results = new StatementResults(client, call);
    Class<?> type = method.getReturnType();
    boolean forKeys = type == Number.class || type == KeyHolder.class;
    if (call.isLive()) {
      Object result = call.result();
      if (forKeys) {
        call.record(() -> keysReply(requireNonNull(result)));
      } else {
        results.copy("execute", result);
        results.finish();
      }
      return result;
    }
    try {
      Object count = results.returned(forKeys ? int.class : type, values.size());
      if (!forKeys) {
        return count;
      }
      KeyHolder keys = recordedKeys(call.recorded(client).path("keys"));
      return type == Number.class ? keys.getKey() : keys;
    } catch (SQLException e) {
      RuntimeException translated =
          real.getJdbcTemplate().getExceptionTranslator().translate("insert", null, e);
      throw translated != null
          ? translated
          : new org.springframework.jdbc.UncategorizedSQLException("insert", null, e);
    }
  }

  private @Nullable JsonNode valuesOrNull(@Nullable Object given) {
    try {
      if (given instanceof Object[] batch) {
        ArrayNode rows = Json.array();
        Stream.of(batch).limit(WatchedClient.MAX_ROWS).forEach(row -> rows.add(values(row)));
        return batch.length > WatchedClient.MAX_ROWS ? null : rows;
      }
      return values(requireNonNull(given));
    } catch (RuntimeException e) {
      return null;
    }
  }

  private ObjectNode values(Object given) {
    var byName = new TreeMap<String, @Nullable Object>();
    if (given instanceof SqlParameterSource source) {
      for (String name : requireNonNull(source.getParameterNames())) {
        if (!name.equals("class") && isInserted(name)) {
          byName.put(name, source.getValue(name));
        }
      }
    } else {
      ((Map<?, ?>) given).forEach((name, value) -> byName.put(name.toString(), value));
    }
    ObjectNode values = Json.object();
    byName.forEach(
        (name, value) -> {
          if (isInserted(name)) {
            Object plain = value instanceof SqlParameterValue typed ? typed.getValue() : value;
            values.set(name, requireNonNull(SqlValues.ofParameter(plain)));
          }
        });
    return values;
  }

  private boolean isInserted(String name) {
    return real.getColumnNames().isEmpty()
        || real.getColumnNames().stream()
            .anyMatch(column -> column.replace("_", "").equalsIgnoreCase(name.replace("_", "")));
  }

  private ObjectNode keysReply(Object result) {
    Map<String, Object> keys =
        result instanceof KeyHolder holder
            ? requireNonNull(holder.getKeys())
            : Map.of(real.getGeneratedKeyNames()[0], result);
    ObjectNode reply = Json.object();
    ObjectNode table = reply.putObject("keys");
    ArrayNode columns = table.putArray("columns");
    ObjectNode row = table.putArray("rows").addObject();
    keys.forEach(
        (name, value) -> {
          columns.addObject().put("column", name).put("javaType", value.getClass().getSimpleName());
          row.set(name.toLowerCase(Locale.ROOT), requireNonNull(SqlValues.ofColumn(value)));
        });
    return reply;
  }

  private KeyHolder recordedKeys(JsonNode keys) throws SQLException {
    var mapper = new org.springframework.jdbc.core.ColumnMapRowMapper();
    return new GeneratedKeyHolder(
        new org.springframework.jdbc.core.RowMapperResultSetExtractor<>(mapper)
            .extractData(RecordedRows.of(client, keys)));
  }
}
