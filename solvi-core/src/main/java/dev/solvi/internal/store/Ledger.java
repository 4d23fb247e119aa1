package dev.solvi.internal.store;

import java.nio.file.Path;
import java.util.Collections;
import java.util.Iterator;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * An append-only sequence of records. Implementations are thread-safe, connect when first used, and
 * fail with a {@link LedgerException}.
 */
public interface Ledger extends AutoCloseable {
  /** The version of the tables and of a line's envelope. */
  int VERSION = 1;

  /** A record that is yet to be chained, with its time in milliseconds since 1970. */
  record Entry(long time, String record) {}

  /** The rows of one snapshot, in order. */
  interface Cursor extends AutoCloseable {
    @Nullable LedgerRow next();

    /** Returns the row that must be the last, without its record, if the ledger knows it. */
    default @Nullable LedgerRow head() {
      return null;
    }

    @Override
    void close();
  }

  /** Returns the ledger at a path or JDBC URL. A path is JSON Lines by its suffix, else SQLite. */
  static Ledger at(String location) {
    if (location.startsWith(JdbcUrl.PREFIX)) {
      return new SqlLedger(new PostgresDatabase(new JdbcUrl(location)));
    }
    // Taken for a path, a URL would put its password into messages and into the names of folders.
    if (location.matches("(?is)\\s*(jdbc:|[a-z][a-z\\d+.-]+://).*")
        && !SqliteDatabase.isPlainUrl(location)) {
      throw new LedgerException(
          "the store's URL is neither SQLite nor PostgreSQL; give a file's path, or "
              + JdbcUrl.FORM);
    }
    if (location.matches("(?is).*\\.(csv|tsv|json|log)")) {
      throw new LedgerException(
          location + " cannot be a store; name it *.db for SQLite or *.jsonl for JSON Lines");
    }
    Path file = Path.of(location.replaceFirst("^" + SqliteDatabase.PREFIX, ""));
    // Not by its content: closing a file would release this process's SQLite locks on it.
    return location.matches("(?is).*\\.(jsonl|ndjson)(\\.gz)?") ? jsonLines(file) : sqlite(file);
  }

  static Ledger sqlite(Path file) {
    return new SqlLedger(new SqliteDatabase(file.toAbsolutePath().normalize()));
  }

  static Ledger jsonLines(Path file) {
    return new LineLedger(file.toAbsolutePath().normalize());
  }

  static Ledger postgres(DataSource pool) {
    return new SqlLedger(new PostgresDatabase(pool));
  }

  /** Creates the ledger if need be, and fails if it cannot be written to. */
  default void prepare() {
    append(Collections.emptyIterator());
  }

  /** Fails unless there is a ledger of this version to be read. */
  default void requireReadable() {
    read().close();
  }

  /** Appends all entries or none. Once this returns, they survive a crash. */
  void append(Iterator<Entry> entries);

  /**
   * Reads an unbroken run of rows that includes all within the times, in milliseconds. It creates
   * and changes nothing.
   */
  Cursor read(long since, long until);

  default Cursor read() {
    return read(Long.MIN_VALUE, Long.MAX_VALUE);
  }

  @Override
  void close();

  /** Returns the absolute path, or the URL without credentials. */
  @Override
  String toString();
}
