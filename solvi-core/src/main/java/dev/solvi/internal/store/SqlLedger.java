package dev.solvi.internal.store;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Iterator;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * A ledger in two tables: the records, and one row with the format's version and the chain's end.
 */
final class SqlLedger implements Ledger {
  private static final int WAIT_SECONDS = 30;

  private final SqlDatabase database;
  private final ReentrantLock lock = new ReentrantLock();
  private boolean created;
  private @Nullable SqlWriter writer;

  SqlLedger(SqlDatabase database) {
    this.database = database;
  }

  @Override
  public void append(Iterator<Entry> entries) {
    boolean keep = false;
    acquireWriteLock();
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

  /**
   * Appends are serial, as each needs the hash of the one before. The wait is bounded, so that
   * callers do not pile up behind an unresponsive server.
   */
  private void acquireWriteLock() {
    // An interrupted caller must still get its record saved.
    boolean interrupted = Thread.interrupted();
    try {
      if (!lock.tryLock(WAIT_SECONDS, TimeUnit.SECONDS)) {
        throw new LedgerException(database + " was busy for " + WAIT_SECONDS + " seconds");
      }
    } catch (InterruptedException e) {
      interrupted = true;
      throw new LedgerException("interrupted while waiting for " + database, e);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  @Override
  public Cursor read(long since, long until) {
    try {
      return new SqlCursor(database, since, until);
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
  static boolean hasTables(SqlDatabase database, Statement statement) throws SQLException {
    try (ResultSet rows = statement.executeQuery(database.dialect().findTables())) {
      return rows.next();
    }
  }

  /** Reads the chain's end from {@code SELECT * FROM solvi_store}, refusing a later format. */
  static LedgerRow head(SqlDatabase database, ResultSet store) throws SQLException {
    if (!store.next()) {
      throw new LedgerException(database + " has lost the row of its table solvi_store");
    }
    if (store.getLong("version") != VERSION) {
      throw LedgerException.newer(database, store.getLong("version"));
    }
    return LedgerRow.head(
        store.getLong("last_sequence"), String.valueOf(store.getString("last_hash")));
  }
}
