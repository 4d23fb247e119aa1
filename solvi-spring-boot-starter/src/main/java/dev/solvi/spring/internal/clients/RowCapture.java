package dev.solvi.spring.internal.clients;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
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
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/**
 * Copies the rows of a real result as the application passes them. The application reads the
 * driver's own values; a row is copied when it is left, and no large object is opened.
 */
final class RowCapture implements Reflection.Calls {
  private static final Set<Integer> ONLY_IF_READ =
      Set.of(
          Types.BLOB,
          Types.CLOB,
          Types.NCLOB,
          Types.LONGVARBINARY,
          Types.LONGVARCHAR,
          Types.LONGNVARCHAR,
          Types.BINARY,
          Types.VARBINARY,
          Types.SQLXML,
          Types.ARRAY,
          Types.STRUCT,
          Types.REF,
          Types.REF_CURSOR,
          Types.JAVA_OBJECT,
          Types.OTHER);
  private static final Pattern MOVES_OR_WRITES =
      Pattern.compile(
          "absolute|relative|previous|first|last|beforeFirst|afterLast|(update|insert|delete)Row"
              + "|unwrap");

  /** The value is null for SQL's NULL, and if the driver refused the getter. */
  private record Read(
      int column, ColumnGetter getter, @Nullable Object value, @Nullable String refusal) {}

  private final ResultSet real;
  private final ObjectNode reply;
  private final Runnable ended;
  private final List<Read> reads = new ArrayList<>();
  private final ArrayNode columns = Json.array();
  private final ArrayNode rows = Json.array();
  private List<String> keys = List.of();
  private boolean onRow;
  private boolean done;
  private long size;

  /** Fills the reply, and then says that it has ended. */
  RowCapture(ResultSet real, ObjectNode reply, Runnable ended) {
    this.real = real;
    this.reply = reply;
    this.ended = ended;
    guarded(this::describeColumns);
  }

  ResultSet resultSet() {
    return Reflection.proxy(ResultSet.class, this);
  }

  @Override
  public @Nullable Object take(Object proxy, Method method, @Nullable Object[] arguments)
      throws Throwable {
    if (done) {
      return Reflection.invoke(real, method, arguments);
    }
    String name = method.getName();
    ColumnGetter getter = ColumnGetter.of(method, arguments);
    if (getter != null) {
      return read(getter, method, arguments);
    } else if (name.equals("next")) {
      return next();
    } else if (name.equals("close")) {
      finish();
    } else if (MOVES_OR_WRITES.matcher(name).matches()) {
      giveUp("ResultSet." + name);
    }
    return Reflection.invoke(real, method, arguments);
  }

  /** Ends the copy where the application has stopped reading. */
  void finish() {
    leaveRow();
    end(true);
  }

  private boolean next() throws SQLException {
    leaveRow();
    try {
      onRow = real.next();
    } catch (SQLException | RuntimeException e) {
      giveUp("a result that failed while it was read");
      throw e;
    }
    if (!onRow) {
      end(false);
    } else if (rows.size() == WatchedClient.MAX_ROWS) {
      giveUp("a result of more than 1,000 rows");
    }
    return onRow;
  }

  private @Nullable Object read(ColumnGetter getter, Method method, @Nullable Object[] arguments)
      throws Throwable {
    int column =
        arguments[0] instanceof Integer index
            ? index - 1
            : keys.indexOf(String.valueOf(arguments[0]).toLowerCase(Locale.ROOT));
    boolean known = column >= 0 && column < keys.size();
    Object value;
    try {
      value = Reflection.invoke(real, method, arguments);
    } catch (SQLException e) {
      if (known) {
        reads.add(new Read(column, getter, null, requireNonNullElse(e.getSQLState(), "")));
      }
      throw e;
    }
    if (known) {
      boolean primitive = method.getReturnType().isPrimitive();
      guarded(
          () ->
              reads.add(
                  new Read(column, getter, primitive && real.wasNull() ? null : value, null)));
    }
    return value;
  }

  private boolean describeColumns() throws SQLException {
    ResultSetMetaData about = real.getMetaData();
    var labels = new ArrayList<String>();
    for (int i = 1; i <= about.getColumnCount(); i++) {
      String label = about.getColumnLabel(i);
      labels.add(StringUtils.hasLength(label) ? label : about.getColumnName(i));
      columns.addObject().put("column", labels.get(i - 1)).put("jdbcType", about.getColumnType(i));
    }
    keys = ColumnGetter.keys(labels);
    return true;
  }

  private void leaveRow() {
    if (onRow && !done) {
      onRow = false;
      guarded(this::copyRow);
      if (size > WatchedClient.MAX_BYTES) {
        giveUp("a result of more than 1 MB");
      }
    }
    reads.clear();
  }

  private boolean copyRow() {
    ObjectNode row = rows.addObject();
    for (int i = 0; i < keys.size(); i++) {
      if (!ONLY_IF_READ.contains(columns.get(i).path("jdbcType").asInt())) {
        try {
          hold(row, i, real.getObject(i + 1));
        } catch (SQLException | RuntimeException e) {
          row.remove(keys.get(i)); // so a re-run that reads it stops
        }
      }
    }
    for (Read read : reads) {
      String key = keys.get(read.column());
      ColumnGetter getter = read.getter();
      if (read.refusal() != null) {
        under(row, getter.refused()).put(key, read.refusal());
      } else if (!row.has(key) && getter.plain()) {
        holdAsRead(row, read);
      } else if (!follows(row.path(key), read)) {
        put(under(row, getter.gave()), key, read.value());
      }
    }
    return true;
  }

  private void holdAsRead(ObjectNode row, Read read) {
    if (read.getter().type() == Object.class || read.value() == null) {
      hold(row, read.column(), read.value());
    } else {
      put(under(row, read.getter().gave()), keys.get(read.column()), read.value());
    }
  }

  /** Whether a re-run would work out from the column's value what this driver gave. */
  private boolean follows(JsonNode held, Read read) {
    if (held.isNull() || read.value() == null) {
      return held.isNull() && read.value() == null;
    }
    Class<?> type = SqlValues.type(columns.get(read.column()).path("javaType").asText());
    return read.getter().plain()
        && Objects.deepEquals(read.value(), SqlValues.read(held, type, read.getter().type()));
  }

  private void hold(ObjectNode row, int index, @Nullable Object value) {
    ObjectNode column = (ObjectNode) columns.get(index);
    if (value == null) {
      row.putNull(keys.get(index));
      return;
    }
    String type = value.getClass().getSimpleName();
    if (column.path("javaType").asText(type).equals(type) && put(row, keys.get(index), value)) {
      column.put("javaType", type);
    }
  }

  private boolean put(ObjectNode into, String key, @Nullable Object value) {
    JsonNode node = SqlValues.ofColumn(value);
    if (node != null) {
      into.set(key, node);
      size += key.length() + (node.isTextual() ? node.asText().length() : Long.BYTES);
    }
    return node != null;
  }

  private static ObjectNode under(ObjectNode row, String key) {
    return row.get(key) instanceof ObjectNode present ? present : row.putObject(key);
  }

  private void guarded(Callable<Boolean> copying) {
    try {
      copying.call();
    } catch (Exception e) {
      giveUp("a result that could not be copied");
    }
  }

  private void giveUp(String what) {
    if (!done) {
      done = true;
      rows.removeAll();
      reply.put(WatchedClient.UNRECORDED, what);
      ended.run();
    }
  }

  private void end(boolean more) {
    if (!done) {
      done = true;
      reply.set("columns", columns);
      reply.set("rows", rows);
      if (more) {
        reply.put("more", true);
      }
      ended.run();
    }
  }
}
