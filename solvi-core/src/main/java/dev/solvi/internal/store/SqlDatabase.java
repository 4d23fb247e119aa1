package dev.solvi.internal.store;

import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** What SQLite and PostgreSQL do differently. */
interface SqlDatabase {

  /**
   * The SQL that differs.
   *
   * @param begin starts a writing transaction
   * @param forUpdate makes a {@code SELECT} hold off other writers until the transaction ends
   * @param keyType the type of a 64-bit key by which rows are kept in order
   * @param findTables has a row if solvi's tables exist
   * @param lockSchema waits until nobody else is creating the tables; null if {@code begin} does
   */
  record Dialect(
      String begin,
      String forUpdate,
      String keyType,
      String findTables,
      @Nullable String lockSchema) {}

  /** A connection for reading, and what to do once it is closed. */
  record Reading(Connection connection, Runnable afterwards) {}

  /** Returns a connection in auto-commit mode, to a database that is created if need be. */
  Connection openForWriting() throws SQLException;

  /** Returns a connection on which all queries see the same snapshot. */
  Reading openForReading() throws SQLException;

  /** Whether a writer's connection goes back to a pool after each use, rather than being kept. */
  boolean isPooled();

  Dialect dialect();

  /** Returns the error message for a database without solvi's tables. */
  default LedgerException noStore() {
    return LedgerException.noStore(this);
  }

  /** Restates a driver's error without anything secret. */
  LedgerException failure(String action, SQLException cause);

  /** Returns a driver's message, or advice if the driver is not on the class path. */
  static String explain(SQLException cause, String artifact) {
    // DriverManager's own refusal. A driver that cannot connect has this state too, in a subclass.
    return cause.getClass() == SQLException.class && "08001".equals(cause.getSQLState())
        ? "its JDBC driver is missing; add " + artifact
        : String.valueOf(cause.getMessage());
  }
}
