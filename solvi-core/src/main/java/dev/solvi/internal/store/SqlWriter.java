package dev.solvi.internal.store;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/**
 * One connection that appends to a {@link SqlLedger}. After a failure it is only good for closing.
 */
final class SqlWriter {
  private static final List<String> SCHEMA =
      List.of(
          "CREATE TABLE solvi_decisions (sequence %s PRIMARY KEY, decided_at BIGINT NOT NULL, previous TEXT NOT NULL, hash TEXT NOT NULL, record TEXT NOT NULL)",
          "CREATE TABLE solvi_store (version INTEGER PRIMARY KEY, last_sequence BIGINT NOT NULL, last_hash TEXT NOT NULL)",
          "INSERT INTO solvi_store VALUES ("
              + Ledger.VERSION
              + ", 0, '"
              + LedgerRow.ORIGIN.hash()
              + "')");

  private final SqlDatabase database;
  private final SqlDatabase.Dialect dialect;
  private final Connection connection;
  private final Map<String, PreparedStatement> prepared = new HashMap<>();

  private boolean inTransaction;

  SqlWriter(SqlDatabase database) throws SQLException {
    this.database = database;
    this.dialect = database.dialect();
    this.connection = database.openForWriting();
  }

  /** Creates the tables if they are missing. If they exist, no CREATE privilege is needed. */
  void createTables() throws SQLException {
    begin();
    try (Statement statement = connection.createStatement()) {
      if (dialect.lockSchema() != null) {
        statement.execute(dialect.lockSchema());
      }
      if (!SqlLedger.hasTables(database, statement)) {
        for (String sql : SCHEMA) {
          statement.execute(sql.formatted(dialect.keyType()));
        }
      }
    }
    commit();
  }

  void append(Iterator<Ledger.Entry> entries) throws SQLException {
    begin();
    LedgerRow last;
    try (ResultSet store =
        statement("SELECT * FROM solvi_store" + dialect.forUpdate()).executeQuery()) {
      last = SqlLedger.head(database, store);
    }
    PreparedStatement insert =
        statement(
            "INSERT INTO solvi_decisions (sequence, decided_at, previous, hash, record) VALUES (?, ?, ?, ?, ?)");
    while (entries.hasNext()) {
      last = last.then(entries.next());
      insert.setLong(1, last.sequence());
      insert.setLong(2, last.time());
      insert.setString(3, last.previous());
      insert.setString(4, last.hash());
      insert.setString(5, last.record());
      insert.execute();
    }
    PreparedStatement update = statement("UPDATE solvi_store SET last_sequence = ?, last_hash = ?");
    update.setLong(1, last.sequence());
    update.setString(2, last.hash());
    update.execute();
    commit();
  }

  private void begin() throws SQLException {
    statement(dialect.begin()).execute();
    inTransaction = true;
  }

  private void commit() throws SQLException {
    statement("COMMIT").execute();
    inTransaction = false;
  }

  private PreparedStatement statement(String sql) throws SQLException {
    PreparedStatement statement = prepared.get(sql);
    if (statement == null) {
      statement = connection.prepareStatement(sql);
      prepared.put(sql, statement);
    }
    return statement;
  }

  void close() {
    try (connection) {
      if (inTransaction) {
        statement("ROLLBACK").execute(); // a pool would hand the open transaction to its next user
      }
    } catch (SQLException ignored) {
      // A connection that cannot roll back or close is broken, and its transaction ends with it.
    }
  }
}
