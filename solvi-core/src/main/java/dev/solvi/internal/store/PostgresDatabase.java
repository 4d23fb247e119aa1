package dev.solvi.internal.store;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** A PostgreSQL schema, reached by a URL or through the application's pool. */
final class PostgresDatabase implements SqlDatabase {
  /** "solvi" in ASCII, as the key of an advisory lock. */
  private static final long SCHEMA_LOCK = 0x736f6c7669L;

  private static final Dialect DIALECT =
      new Dialect(
          "BEGIN ISOLATION LEVEL READ COMMITTED",
          " FOR UPDATE",
          "BIGINT",
          "SELECT 1 FROM pg_class WHERE relname = 'solvi_store' AND pg_table_is_visible(oid)",
          "SELECT pg_advisory_xact_lock(" + SCHEMA_LOCK + ")");

  private final @Nullable JdbcUrl url;
  private final @Nullable DataSource pool;

  PostgresDatabase(JdbcUrl url) {
    this.url = url;
    this.pool = null;
  }

  PostgresDatabase(DataSource pool) {
    this.url = null;
    this.pool = pool;
  }

  @Override
  public Connection openForWriting() throws SQLException {
    // A live decision must not wait for ever on a server that has stopped responding.
    Connection connection = connect(Map.of("socketTimeout", "30"));
    connection.setAutoCommit(true);
    return connection;
  }

  @Override
  public Reading openForReading() throws SQLException {
    Connection connection = connect(Map.of());
    try (Statement statement = connection.createStatement()) {
      connection.setAutoCommit(false);
      statement.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY");
      return new Reading(connection, () -> {});
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
  }

  private Connection connect(Map<String, String> defaults) throws SQLException {
    try {
      return url != null ? url.connect(defaults) : requireNonNull(pool).getConnection();
    } catch (RuntimeException e) {
      throw new SQLException(e); // a pool that is starting or shut down may throw anything
    }
  }

  @Override
  public boolean isPooled() {
    return pool != null;
  }

  @Override
  public Dialect dialect() {
    return DIALECT;
  }

  /** Keeps the first line and drops the cause: the server's details quote the failing row. */
  @Override
  public LedgerException failure(String action, SQLException cause) {
    String why =
        SqlDatabase.explain(cause, "org.postgresql:postgresql").lines().findFirst().orElse("");
    return new LedgerException(
        "cannot " + action + " " + this + ": " + (url == null ? why : url.scrub(why)));
  }

  @Override
  public String toString() {
    return url != null ? url.toString() : "the PostgreSQL store";
  }
}
