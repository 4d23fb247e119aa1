package dev.solvi.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** Streams the rows of a {@link SqlLedger} over a connection of its own. */
final class SqlCursor implements Ledger.Cursor {
  private static final int FETCH = 500;
  private static final String ROWS =
      "SELECT sequence, decided_at, previous, hash, record FROM solvi_decisions";
  private static final String ENDS =
      "SELECT min(sequence), max(sequence) FROM solvi_decisions WHERE decided_at BETWEEN ";

  private final SqlDatabase database;
  private final SqlDatabase.Reading reading;
  private final ResultSet rows;
  private final @Nullable LedgerRow head;

  SqlCursor(SqlDatabase database, long since, long until) throws SQLException {
    this.database = database;
    this.reading = database.openForReading();
    try {
      Statement statement = reading.connection().createStatement();
      if (!SqlLedger.hasTables(database, statement)) {
        throw database.noStore();
      }
      LedgerRow last =
          SqlLedger.head(database, statement.executeQuery("SELECT * FROM solvi_store"));
      String range = "";
      if (since != Long.MIN_VALUE || until != Long.MAX_VALUE) {
        // By sequence: the writers' clocks may disagree, and the chain needs every row in between.
        ResultSet ends = statement.executeQuery(ENDS + since + " AND " + until);
        ends.next();
        range = " WHERE sequence BETWEEN " + ends.getLong(1) + " AND " + ends.getLong(2);
      }
      this.head = range.isEmpty() ? last : null;
      statement.setFetchSize(FETCH);
      this.rows = statement.executeQuery(ROWS + range + " ORDER BY sequence");
    } catch (SQLException | LedgerException e) {
      reading.connection().close();
      reading.afterwards().run();
      throw e;
    }
  }

  @Override
  public @Nullable LedgerRow next() {
    try {
      return rows.next()
          ? new LedgerRow(rows.getLong(1), rows.getLong(2), text(3), text(4), text(5), null)
          : null;
    } catch (SQLException e) {
      throw database.failure("read", e);
    }
  }

  private String text(int column) throws SQLException {
    byte[] bytes = rows.getBytes(column); // SQLite's driver is slower at making the string itself
    return bytes == null ? "" : new String(bytes, UTF_8);
  }

  @Override
  public @Nullable LedgerRow head() {
    return head;
  }

  @Override
  public void close() {
    try (Connection connection = reading.connection()) {
      rows.close();
      connection.rollback();
    } catch (SQLException e) {
      throw database.failure("read", e);
    } finally {
      reading.afterwards().run();
    }
  }
}
