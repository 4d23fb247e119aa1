package dev.solvi.internal.store;

import static java.util.Objects.requireNonNull;

import dev.solvi.internal.store.LedgerException.Kind;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Map;
import java.util.Set;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * A PostgreSQL schema, reached by a URL or through the application's {@code DataSource}. Nothing is
 * left on a connection between transactions, as PgBouncer gives each to any server process.
 */
final class PostgresDatabase implements SqlDatabase {
  /** "solvi" in ASCII, as the key of an advisory lock. */
  private static final long SCHEMA_LOCK = 0x736f6c7669L;

  private static final int SILENCE_MILLIS = 30_000;

  /** The states for a character that the database's encoding lacks. */
  private static final Set<String> UNSTORABLE = Set.of("22P05", "22021");

  private static final String LOCK_TIMEOUT =
      "; SET LOCAL lock_timeout = " + Ledger.LOCK_TIMEOUT.toMillis();

  private static final Dialect DIALECT =
      new Dialect(
          "BEGIN ISOLATION LEVEL READ COMMITTED"
              + LOCK_TIMEOUT
              // The server ends a writer that stalls with the lock, before strict callers give up.
              + "; SET LOCAL idle_in_transaction_session_timeout = "
              + Ledger.LOCK_TIMEOUT.toMillis()
              + "; SELECT set_config('synchronous_commit', 'on', true) WHERE current_setting('synchronous_commit') = 'off'",
          "BEGIN ISOLATION LEVEL READ COMMITTED, READ ONLY" + LOCK_TIMEOUT,
          " FOR UPDATE",
          "BIGINT",
          "SELECT 1 FROM pg_class WHERE relname = 'solvi_store' AND pg_table_is_visible(oid)",
          "SELECT pg_advisory_xact_lock(" + SCHEMA_LOCK + ")");

  private final JdbcDriver driver =
      new JdbcDriver("org.postgresql.Driver", "org.postgresql:postgresql");
  private final @Nullable JdbcUrl url;
  private final @Nullable ApplicationDataSource pool;
  private volatile @Nullable String identity;

  PostgresDatabase(JdbcUrl url) {
    this.url = url;
    this.pool = null;
  }

  PostgresDatabase(DataSource source) {
    this.url = null;
    this.pool = new ApplicationDataSource(source, driver);
  }

  @Override
  public SqlSession openForWriting(boolean mayCreate) throws SQLException {
    return open("primary");
  }

  @Override
  public SqlSession openForReading() throws SQLException {
    return open("any");
  }

  private SqlSession open(String serverType) throws SQLException {
    ApplicationDataSource.Lease lease =
        url == null
            ? requireNonNull(pool).connect()
            : new ApplicationDataSource.Lease(
                url.connect(driver, Map.of("targetServerType", serverType, "socketTimeout", "30")),
                /* borrowed= */ false);
    Connection connection = lease.connection();
    var session = new Session(connection, lease.borrowed());
    try {
      if (url == null && connection.getNetworkTimeout() == 0) {
        connection.setNetworkTimeout(Runnable::run, SILENCE_MILLIS);
      }
      if (identity == null) {
        String address = connection.getMetaData().getURL().replaceFirst("\\?.*", "");
        identity =
            session.query(
                "SELECT concat_ws(' ', current_database(), current_schema())",
                row -> row.next() ? address + " " + row.getString(1) : address);
      }
      return session;
    } catch (SQLException e) {
      session.close();
      throw e;
    }
  }

  @Override
  public Dialect dialect() {
    return DIALECT;
  }

  @Override
  public @Nullable Path file() {
    return null;
  }

  @Override
  public String identity() {
    String known = identity;
    if (known == null) {
      throw new LedgerException(this + " has never been reached");
    }
    return known;
  }

  /** Keeps the first line and drops the cause: the server's details quote the failing row. */
  @Override
  public LedgerException failure(String action, SQLException cause) {
    String why = String.valueOf(cause.getMessage()).lines().findFirst().orElse("");
    String message = "cannot " + action + " " + this + ": " + (url == null ? why : url.scrub(why));
    String state = String.valueOf(cause.getSQLState());
    // The classes of the connection, a rollback, resources, an operator and the system.
    return state.matches("(08|40|53|57|58)...")
        ? LedgerException.outage(message)
        : new LedgerException(
            UNSTORABLE.contains(state) ? Kind.REJECTED : Kind.UNAVAILABLE, message, null);
  }

  @Override
  public String toString() {
    return url != null ? url.toString() : "the PostgreSQL store";
  }

  private final class Session extends SqlSession {
    private final boolean borrowed;

    Session(Connection connection, boolean borrowed) {
      super(connection);
      this.borrowed = borrowed;
    }

    @Override
    boolean isBorrowed() {
      return borrowed;
    }

    /** Keeps the driver from giving the statement a name on the server after its fifth use. */
    @Override
    void configure(PreparedStatement statement) throws SQLException {
      Class<?> own = driver.find("org.postgresql.PGStatement").orElse(null);
      if (own != null && statement.isWrapperFor(own)) {
        try {
          own.getMethod("setPrepareThreshold", int.class).invoke(statement.unwrap(own), 0);
        } catch (ReflectiveOperationException e) {
          throw new SQLException(e);
        }
      }
    }
  }
}
