package dev.solvi.internal.store;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** A SQLite file in write-ahead mode, which readers leave exactly as they found it. */
final class SqliteDatabase implements SqlDatabase {
  static final String PREFIX = "jdbc:sqlite:";

  private static final int BUSY = 5;
  private static final int NOT_A_DATABASE = 26;
  private static final int BUSY_MILLIS = 30_000;
  private static final int LOG_HEADER_BYTES = 32;

  private static final Dialect DIALECT =
      new Dialect(
          "BEGIN IMMEDIATE",
          "",
          "INTEGER",
          "SELECT 1 FROM sqlite_master WHERE name = 'solvi_store'",
          null);

  private final Path file;

  SqliteDatabase(Path file) {
    this.file = file;
  }

  /** Whether a URL is just a path, without the driver's options or its special names. */
  static boolean isPlainUrl(String url) {
    return url.matches(PREFIX + "(?!:|file:)[^?]+");
  }

  @Override
  public Connection openForWriting() throws SQLException {
    try {
      Files.createDirectories(requireNonNull(file.getParent()));
    } catch (IOException e) {
      throw new LedgerException("cannot create the folder of " + file, e);
    }
    // Switching to the write-ahead log does not wait for a lock, as other statements do.
    long start = System.nanoTime();
    for (int attempt = 1; ; attempt++) {
      try {
        return connect(file, "", "journal_mode = WAL", "synchronous = FULL");
      } catch (SQLException e) {
        long waited = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
        if (e.getErrorCode() != BUSY || waited >= BUSY_MILLIS) {
          throw e;
        }
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(attempt));
      }
    }
  }

  /**
   * An ordinary reader creates {@code -wal} and {@code -shm} files, which fails in a read-only
   * folder and can lock the owner out; an immutable one ignores the rows in an existing log. So
   * there are three ways.
   */
  @Override
  public Reading openForReading() throws SQLException {
    try {
      if (!Files.isRegularFile(file)) {
        throw new LedgerException(file + " does not exist");
      }
      Path real = file.toRealPath();
      Reading reading;
      boolean logged = hasLog(real);
      if (logged && Files.exists(beside(real, "-shm"))) {
        reading = new Reading(connect(real, "?mode=ro&readonly_shm=1"), () -> {});
      } else if (logged || Files.exists(beside(real, "-journal"))) {
        reading = privateCopy(real);
      } else {
        FileTime modified = Files.getLastModifiedTime(real);
        reading =
            new Reading(
                connect(real, "?mode=ro&immutable=1"), () -> requireUnchanged(real, modified));
      }
      reading.connection().setAutoCommit(false);
      return reading;
    } catch (IOException e) {
      throw new LedgerException("cannot read " + file + ": " + e, e);
    }
  }

  /**
   * A log that is only a header holds no rows, and a read-only SQLite retries on it for seconds and
   * then fails. A live writer at that point is treated like one that starts during the reading.
   */
  private static boolean hasLog(Path real) {
    Path log = beside(real, "-wal");
    return Files.exists(log) && log.toFile().length() != LOG_HEADER_BYTES;
  }

  private static Reading privateCopy(Path original) throws IOException, SQLException {
    Path folder = Files.createTempDirectory("solvi");
    Path copy = folder.resolve("copy.db");
    Runnable delete =
        () -> {
          Stream.of("-wal", "-shm", "-journal", "")
              .forEach(suffix -> beside(copy, suffix).toFile().delete());
          folder.toFile().delete();
        };
    try {
      for (String suffix : List.of("", "-wal", "-journal")) {
        if (Files.exists(beside(original, suffix))) {
          try (InputStream in = Files.newInputStream(beside(original, suffix))) {
            Files.copy(in, beside(copy, suffix)); // from a stream, so that it is not read-only too
          }
        }
      }
      connect(copy, "", "journal_mode = DELETE").close();
      return new Reading(connect(copy, "?mode=ro&immutable=1"), delete);
    } finally {
      // An open file can be deleted on all but Windows, and then no crash leaves it behind.
      delete.run();
    }
  }

  private void requireUnchanged(Path real, FileTime modified) {
    if (real.toFile().lastModified() != modified.toMillis()) {
      throw new LedgerException(file + " was written to while it was being read; try again");
    }
  }

  private static Connection connect(Path path, String options, String... pragmas)
      throws SQLException {
    Connection connection = DriverManager.getConnection(PREFIX + path.toUri() + options);
    try (Statement statement = connection.createStatement()) {
      statement.execute("PRAGMA busy_timeout = " + BUSY_MILLIS);
      for (String pragma : pragmas) {
        statement.execute("PRAGMA " + pragma);
      }
      return connection;
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
  }

  private static Path beside(Path file, String suffix) {
    return file.resolveSibling(file.getFileName() + suffix);
  }

  @Override
  public boolean isPooled() {
    return false;
  }

  @Override
  public Dialect dialect() {
    return DIALECT;
  }

  /** Until a store is first closed or has grown, even its tables are in the log. */
  @Override
  public LedgerException noStore() {
    return new LedgerException(
        SqlDatabase.super.noStore().getMessage()
            + "; if it is a copy, the decisions may be in the original's -wal file,"
            + " so export them: sqlite3 ORIGINAL \"VACUUM INTO 'baseline.db'\"");
  }

  @Override
  public LedgerException failure(String action, SQLException cause) {
    if (cause.getErrorCode() == NOT_A_DATABASE) {
      return new LedgerException(file + " is not a solvi store");
    }
    String why = SqlDatabase.explain(cause, "org.xerial:sqlite-jdbc");
    return new LedgerException("cannot " + action + " " + file + ": " + why, cause);
  }

  @Override
  public String toString() {
    return file.toString();
  }
}
