package dev.solvi.spring.internal.clients;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.json.Json;
import java.lang.reflect.Method;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A result that is read from a record or a case. What they do not hold stops the re-run. */
final class RecordedRows implements Reflection.Calls {
  private final WatchedClient client;
  private final JsonNode rows;
  private final JsonNode columns;
  private final boolean more;
  private final List<String> labels = new ArrayList<>();
  private final List<String> keys;
  private int row = -1;
  private boolean wasNull;
  private boolean closed;

  private RecordedRows(WatchedClient client, JsonNode reply) {
    this.client = client;
    this.rows = reply.isArray() ? reply : reply.path("rows");
    this.columns = reply.path("columns");
    this.more = reply.path("more").asBoolean();
    columns.forEach(column -> labels.add(column.path("column").asText()));
    if (columns.isMissingNode()) {
      labels.addAll(Json.keys(rows.path(0)));
    }
    this.keys = ColumnGetter.keys(labels);
  }

  /** A case may give just the list of rows. */
  static ResultSet of(WatchedClient client, JsonNode reply) {
    if (!areIn(reply)) {
      throw client.stop(reply.path(WatchedClient.UNRECORDED).asText("rows, such as [{\"id\": 1}]"));
    }
    return Reflection.proxy(ResultSet.class, new RecordedRows(client, reply));
  }

  static boolean areIn(JsonNode reply) {
    return reply.isArray() || reply.path("rows").isArray();
  }

  @Override
  public @Nullable Object take(Object proxy, Method method, @Nullable Object[] arguments)
      throws SQLException {
    ColumnGetter getter = ColumnGetter.of(method, arguments);
    if (getter != null) {
      Object value = read(arguments[0], getter);
      wasNull = value == null;
      return wasNull ? Reflection.zero(method.getReturnType()) : value;
    }
    closed |= method.getName().equals("close");
    return switch (method.getName()) {
      case "next" -> next();
      case "wasNull" -> wasNull;
      case "findColumn" -> findColumn(arguments[0]);
      case "getRow" -> row < rows.size() ? row + 1 : 0;
      case "isFirst" -> row == 0 && !rows.isEmpty();
      case "isClosed" -> closed;
      case "getMetaData" -> Reflection.proxy(ResultSetMetaData.class, this::describe);
      case "close", "getWarnings", "clearWarnings", "setFetchSize" -> null;
      default -> throw client.stop("ResultSet." + method.getName());
    };
  }

  private boolean next() {
    if (row + 1 >= rows.size() && more) {
      throw client.stop("a row after the last one that production read");
    }
    return ++row < rows.size();
  }

  /** Spring's mappers try several spellings of a name in this way, so it is no miss. */
  private int findColumn(@Nullable Object label) throws SQLException {
    int index = indexOf(label);
    if (index < 0) {
      throw new SQLException("The recorded result has no column " + label, "42S22");
    }
    return index + 1;
  }

  private int indexOf(@Nullable Object column) {
    return column instanceof Integer index
        ? index - 1
        : keys.indexOf(String.valueOf(column).toLowerCase(Locale.ROOT));
  }

  private @Nullable Object read(@Nullable Object column, ColumnGetter getter) throws SQLException {
    if (row < 0 || row >= rows.size()) {
      throw new SQLException("No data is available", "02000");
    }
    int index = indexOf(column);
    if (index < 0 || index >= keys.size()) {
      throw client.stop("the column " + column);
    }
    String key = keys.get(index);
    JsonNode values = rows.get(row);
    if (values.path(getter.refused()).has(key)) {
      throw new SQLException(
          key + " is no " + getter.type().getName(),
          values.get(getter.refused()).get(key).asText());
    }
    JsonNode asRead = values.path(getter.gave()).path(key);
    JsonNode held = values.has(key) ? values.get(key) : values.path(labels.get(index));
    if ((asRead.isMissingNode() ? held : asRead).isNull()) {
      return null;
    }
    Object value = null;
    if (!asRead.isMissingNode() && getter.type() != Object.class) {
      value = SqlValues.read(asRead, null, getter.type());
    } else if (!held.isMissingNode() && getter.plain()) {
      value = SqlValues.read(held, typeOf(index), getter.type());
    }
    if (value == null) {
      throw client.stop("the column " + key + " as " + getter.type().getSimpleName());
    }
    return value;
  }

  private @Nullable Class<?> typeOf(int index) {
    return SqlValues.type(columns.path(index).path("javaType").asText());
  }

  private Object describe(Object proxy, Method method, @Nullable Object[] arguments) {
    int index = arguments.length == 1 ? indexOf(arguments[0]) : -1;
    return switch (method.getName()) {
      case "getColumnCount" -> labels.size();
      case "getColumnLabel", "getColumnName" -> labels.get(index);
      case "getColumnType" -> columns.path(index).path("jdbcType").asInt(Types.OTHER);
      case "getColumnClassName" ->
          Objects.<Class<?>>requireNonNullElse(typeOf(index), Object.class).getName();
      default -> throw client.stop("ResultSetMetaData." + method.getName());
    };
  }
}
