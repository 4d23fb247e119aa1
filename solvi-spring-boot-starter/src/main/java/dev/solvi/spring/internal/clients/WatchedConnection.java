package dev.solvi.spring.internal.clients;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.jdbc.datasource.ConnectionProxy;
import org.springframework.jdbc.datasource.DataSourceUtils;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** A template's handle on the connection that it would have got: that of any transaction. */
final class WatchedConnection implements Reflection.Calls {
  private static final int NEAR_FRAMES = 16;

  private final WatchedClient client;
  private final DataSource source;
  private final @Nullable Connection real;
  private final Set<WatchedStatement> open = ConcurrentHashMap.newKeySet();
  private boolean closed;

  private WatchedConnection(WatchedClient client, DataSource source, @Nullable Connection real) {
    this.client = client;
    this.source = source;
    this.real = real;
  }

  static Connection open(WatchedClient client, DataSource source) throws SQLException {
    Connection real = client.isOffline() ? null : DataSourceUtils.doGetConnection(source);
    return Reflection.proxy(ConnectionProxy.class, new WatchedConnection(client, source, real));
  }

  @Override
  public @Nullable Object take(Object proxy, Method method, @Nullable Object[] arguments)
      throws Throwable {
    WatchedClient.Live<@Nullable Object> live =
        () ->
            real == null
                ? Reflection.zero(method.getReturnType())
                : Reflection.invoke(real, method, arguments);
    String name = method.getName();
    return switch (name) {
      case "close" -> close();
      case "isClosed" -> closed || Boolean.TRUE.equals(live.run());
      case "getTargetConnection" -> real == null ? Reflection.proxy(Connection.class, this) : real;
      case "createStatement", "prepareStatement" ->
          statement((Connection) proxy, method, arguments, (Statement) live.run());
      case "prepareCall" ->
          client.unrecorded(
              "a stored procedure", () -> timed(method, (Statement) requireNonNull(live.run())));
      case "getMetaData" -> DatabaseDescription.of(client, (DatabaseMetaData) live.run());
      case "createArrayOf" -> real == null ? arrayOf(arguments[1]) : live.run();
      case "unwrap", "createBlob", "createClob", "createNClob", "createSQLXML", "createStruct" ->
          client.unrecorded("Connection." + name, live);
      case "commit", "rollback" ->
          WatchedClient.inADecision() ? client.unrecorded("Connection." + name, live) : live.run();
      default -> live.run();
    };
  }

  private Object statement(
      Connection proxy, Method method, @Nullable Object[] arguments, @Nullable Statement made)
      throws SQLException {
    Statement timed = made == null ? null : timed(method, made);
    if (timed != null && !WatchedClient.mayBeInADecision()) {
      return timed;
    }
    String sql = arguments.length > 0 && arguments[0] instanceof String text ? text : null;
    var statement = new WatchedStatement(client, proxy, timed, sql, open::remove);
    open.add(statement);
    return Reflection.proxy(method.getReturnType(), statement);
  }

  /** The template looks for a transaction's deadline under our data source, and finds none. */
  private Statement timed(Method method, Statement statement) throws SQLException {
    if (!(TransactionSynchronizationManager.getResource(source) instanceof ConnectionHolder holder)
        || !holder.hasTimeout()) {
      return statement;
    }
    try {
      DataSourceUtils.applyTransactionTimeout(statement, source);
    } catch (SQLException | RuntimeException e) {
      statement.close();
      throw e;
    }
    // A deadline goes before the template's own time-out.
    return (Statement)
        Reflection.proxy(
            method.getReturnType(),
            (proxy, called, arguments) ->
                called.getName().equals("setQueryTimeout") && isCalledByTheTemplate()
                    ? null
                    : Reflection.invoke(statement, called, arguments));
  }

  static boolean isCalledByTheTemplate() {
    return StackWalker.getInstance()
        .walk(
            frames ->
                frames
                    .limit(NEAR_FRAMES)
                    .anyMatch(
                        frame -> frame.getClassName().equals(DataSourceUtils.class.getName())));
  }

  private @Nullable Object close() throws SQLException {
    if (!closed) {
      closed = true;
      open.forEach(WatchedStatement::finish);
      if (real != null) {
        DataSourceUtils.doReleaseConnection(real, source);
      }
    }
    return null;
  }

  private static java.sql.Array arrayOf(@Nullable Object elements) {
    return Reflection.proxy(
        java.sql.Array.class,
        (proxy, method, arguments) -> method.getName().equals("getArray") ? elements : null);
  }
}
