package dev.solvi.internal.store;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** What SQLite and PostgreSQL do differently. */
interface SqlDatabase {

  /** A connection for reading, and what to do once it is closed. */
  record Reading(Connection connection, Runnable afterwards) {}

  /** Returns a connection in auto-commit mode, to a database that is created if need be. */
  Connection openForWriting() throws SQLException;

  /** Returns a connection on which all queries see the same snapshot. */
  Reading openForReading() throws SQLException;

  /** Whether a writer's connection goes back to a pool after each use, rather than being kept. */
  boolean isPooled();

  /** Returns the statement that starts a writing transaction. */
  String begin();

  /** Returns what makes a {@code SELECT} hold off other writers until the transaction ends. */
  String forUpdate();

  /** Returns the type of a 64-bit key by which rows are kept in order. */
  String keyType();

  /** Returns the query that has a row if solvi's tables exist. */
  String tablesQuery();

  /** Waits, in a transaction, until nobody else is creating the tables. */
  void lockSchema(Statement statement) throws SQLException;

  /** Returns the error message for a database without solvi's tables. */
  default LedgerException noStore() {
    return LedgerException.noStore(this);
  }

  /** Restates a driver's error without anything secret. */
  LedgerException failure(String action, SQLException cause);

  /**
   * Returns the advice for a driver that is not on the class path, or null for any other failure.
   */
  static @Nullable String missingDriver(SQLException cause, String artifact) {
    // DriverManager's own refusal. A driver that cannot connect has this state too, in a subclass.
    return cause.getClass() == SQLException.class && "08001".equals(cause.getSQLState())
        ? "its JDBC driver is missing; add " + artifact
        : null;
  }
}
