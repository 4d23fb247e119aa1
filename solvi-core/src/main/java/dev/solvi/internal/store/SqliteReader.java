package dev.solvi.internal.store;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Reads another program's SQLite file as a store is read, so that it stays exactly as it is. */
public final class SqliteReader implements AutoCloseable {
  private final SqliteDatabase database;
  private final SqlSession session;

  /** Opens the file, or a private copy if only that has its newest rows. */
  public SqliteReader(Path file) {
    this.database = new SqliteDatabase(file);
    try {
      this.session = database.openForReading();
    } catch (SQLException e) {
      throw database.failure("read", e);
    }
  }

  /** Returns the texts in a query's rows. A null is an empty text. */
  public List<List<String>> query(String sql) {
    try {
      return session.query(
          sql,
          rows -> {
            var all = new ArrayList<List<String>>();
            while (rows.next()) {
              var row = new ArrayList<String>();
              for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
                row.add(requireNonNullElse(rows.getString(i), ""));
              }
              all.add(row);
            }
            return all;
          });
    } catch (SQLException e) {
      throw database.failure("read", e);
    }
  }

  @Override
  public void close() {
    session.close();
  }
}
