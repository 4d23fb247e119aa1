package dev.solvi.internal.store;

import dev.solvi.internal.json.Sha256;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Iterator;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * A sequence of records under a hash chain. Implementations are thread-safe, connect when first
 * used and again after a failure, and fail with a {@link LedgerException}.
 */
public interface Ledger extends AutoCloseable {
  /** The newest version of the tables and of a line's envelope. The first write moves to it. */
  int VERSION = 2;

  /** How long a writer waits for another to finish. */
  Duration LOCK_TIMEOUT = Duration.ofSeconds(5);

  /**
   * A record that is yet to be chained.
   *
   * @param time in milliseconds since 1970
   * @param digest the record's SHA-256, which is taken before any lock is
   */
  record Entry(long time, String record, String digest) {
    public Entry(long time, String record) {
      this(time, record, Sha256.of(record));
    }
  }

  /** The end of the chain, while all other writers wait. */
  interface Transaction {
    /** Returns the last row's place, which each added row moves on. */
    ChainLink head();

    /** Returns the hashes of the committed rows from one number to another. */
    Set<String> hashes(long first, long last);

    void add(LedgerRow row);
  }

  /** The numbers of the first and the last of some rows; 0 if there are none. */
  record Span(long first, long last) {}

  /** The rows that were there when reading began, in order. */
  interface Cursor extends AutoCloseable {
    @Nullable LedgerRow next();

    /** Returns where the chain must end, if the ledger knows that. */
    default @Nullable ChainLink head() {
      return null;
    }

    /** Returns the rows that it goes through, if it can {@link #skipTo} any of them. */
    default @Nullable Span span() {
      return null;
    }

    /**
     * Leaves out the rows before a number, if it can do that without reading them.
     *
     * @param last that of the last row before the next skip is likely
     */
    default boolean skipTo(long first, long last) {
      return false;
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

  /**
   * Commits the rows that the work adds, or none if it throws. Once this returns, they survive a
   * crash. After a crash or a failure in mid-commit, the first few or all of them may be there.
   */
  void write(Consumer<Transaction> work);

  default void append(Iterator<Entry> entries) {
    write(chain -> entries.forEachRemaining(entry -> chain.add(chain.head().then(entry))));
  }

  /** Creates the ledger if need be, and fails if it cannot be written to. */
  default void prepare() {
    write(chain -> {});
  }

  /** Stops giving a pool's connection back, for callers who may hold all others while they wait. */
  default void stayConnected() {}

  /** Erases records as an {@link ErasingCursor} does, beside other writers, and counts them. */
  long erase(Predicate<LedgerRow> unwanted);

  /**
   * Reads an unbroken run of rows, erased ones too, that includes all within the times, in
   * milliseconds. It creates and changes nothing.
   */
  Cursor rows(long since, long until);

  default Cursor rows() {
    return rows(Long.MIN_VALUE, Long.MAX_VALUE);
  }

  /** Reads those of the {@link #rows} that still have their records. */
  default UnerasedRowCursor read(long since, long until) {
    return new UnerasedRowCursor(rows(since, until));
  }

  default UnerasedRowCursor read() {
    return new UnerasedRowCursor(rows());
  }

  /** Fails unless there is a ledger of a known version to be read. */
  default void requireReadable() {
    rows().close();
  }

  /** Returns the file that holds the ledger; null for a server. */
  @Nullable Path file();

  /** Returns what tells this ledger from others, also in the next run of the application. */
  default String identity() {
    return toString();
  }

  /** Disconnects, until the next write. */
  @Override
  void close();

  /** Returns the absolute path, or the URL without credentials. */
  @Override
  String toString();
}
