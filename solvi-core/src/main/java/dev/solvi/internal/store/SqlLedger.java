package dev.solvi.internal.store;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Iterator;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * A ledger in two tables: the records, and one row with the format's version and the chain's end.
 */
final class SqlLedger implements Ledger {
  private final Database database;
  private final ReentrantLock lock = new ReentrantLock();
  private boolean created;
  private @Nullable SqlWriter writer;

  SqlLedger(Database database) {
    this.database = database;
  }

  @Override
  public void append(Iterator<Entry> entries) {
    boolean keep = false;
    lock.lock(); // appends are serial anyway, as each needs the hash of the one before
    try {
      if (writer == null) {
        writer = new SqlWriter(database);
      }
      if (!created) {
        writer.createTables();
        created = true;
      }
      writer.append(entries);
      keep = !database.isPooled();
    } catch (SQLException e) {
      throw database.failure("write to", e);
    } finally {
      if (!keep) {
        close(); // after a failure, the next append starts from a fresh connection
      }
      lock.unlock();
    }
  }

  @Override
  public Cursor read(long since, long until) {
    try {
      return SqlCursor.open(database, since, until);
    } catch (SQLException e) {
      throw database.failure("read", e);
    }
  }

  @Override
  public void close() {
    lock.lock();
    try {
      if (writer != null) {
        writer.close();
      }
    } finally {
      writer = null;
      lock.unlock();
    }
  }

  @Override
  public String toString() {
    return database.toString();
  }

  /** Whether solvi's tables exist. */
  static boolean hasTables(Database database, Statement statement) throws SQLException {
    try (ResultSet rows = statement.executeQuery(database.tablesQuery())) {
      return rows.next();
    }
  }

  /** Reads the chain's end from {@code SELECT * FROM solvi_store}, refusing a later format. */
  static Row head(Database database, ResultSet store) throws SQLException {
    if (!store.next()) {
      throw new LedgerException(database + " has lost the row of its table solvi_store");
    }
    if (store.getLong("version") != VERSION) {
      throw LedgerException.newer(database, store.getLong("version"));
    }
    return Row.head(store.getLong("last_sequence"), String.valueOf(store.getString("last_hash")));
  }
}
