package dev.solvi.spring.internal.clients;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.internal.json.Json;
import java.lang.reflect.Method;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;

/**
 * Records what a decision asks about the database, as a {@code SimpleJdbcInsert} made in it does.
 */
final class DatabaseDescription implements Reflection.Calls {
  /** What Spring asks only to choose between ways that do the same; and the user, a credential. */
  private static final Map<String, Object> FIXED =
      Map.of("supportsBatchUpdates", true, "getDriverName", "solvi", "getUserName", "");

  private final WatchedClient client;
  private final @Nullable DatabaseMetaData real;

  private DatabaseDescription(WatchedClient client, @Nullable DatabaseMetaData real) {
    this.client = client;
    this.real = real;
  }

  static DatabaseMetaData of(WatchedClient client, @Nullable DatabaseMetaData real) {
    return real != null && !WatchedClient.inADecision()
        ? real
        : Reflection.proxy(DatabaseMetaData.class, new DatabaseDescription(client, real));
  }

  @Override
  public @Nullable Object take(Object proxy, Method method, @Nullable Object[] arguments)
      throws Throwable {
    WatchedClient.Live<@Nullable Object> live =
        () -> Reflection.invoke(requireNonNull(real), method, arguments);
    String name = method.getName();
    Class<?> type = ClassUtils.resolvePrimitiveIfNecessary(method.getReturnType());
    JsonNode values = SqlValues.ofParameter(arguments);
    if (FIXED.containsKey(name)) {
      return real == null ? FIXED.get(name) : live.run();
    } else if (values == null
        || name.equals("getURL")
        || (type != ResultSet.class && SqlValues.type(type.getSimpleName()) == null)) {
      return client.unrecorded("DatabaseMetaData." + name, live);
    }
    ClientCall<@Nullable Object> call =
        client.call(
            SqlStatements.class, "describe", new Object[] {name, values}, live, SqlErrors::reply);
    if (type == ResultSet.class) {
      return new StatementResults(client, call).returned(type, 0);
    } else if (call.isLive()) {
      Object result = call.result();
      call.record(() -> Json.object().<ObjectNode>set("value", SqlValues.ofColumn(result)));
      return result;
    }
    JsonNode recorded = call.recorded(client);
    SqlErrors.throwAny(recorded);
    return recorded.hasNonNull("value") ? SqlValues.read(recorded.get("value"), null, type) : null;
  }
}
