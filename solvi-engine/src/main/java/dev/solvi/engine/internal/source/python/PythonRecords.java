package dev.solvi.engine.internal.source.python;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.solvi.engine.internal.files.FileFormats;
import dev.solvi.internal.store.SqliteReader;
import dev.solvi.internal.text.LineReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The texts of a Python store's records in their order, and where it says that they end. */
interface PythonRecords extends Closeable {
  /** Returns the next, numbered by its line or its sequence, or null after the last. */
  LineReader.@Nullable Line next() throws IOException;

  /** Reads {@code {count, hash}} as it is now; null if it is missing. */
  @Nullable String head() throws IOException;

  /** One JSON Lines file, with its head in a file beside it. */
  final class InLines implements PythonRecords {
    private final Path file;
    private final LineReader lines;

    InLines(Path file) throws IOException {
      this.file = file;
      this.lines = new LineReader(file);
    }

    static @Nullable String headOf(Path file) throws IOException {
      Path head = FileFormats.headOf(file);
      if (!Files.isRegularFile(head)) {
        return null;
      }
      try (InputStream in = Files.newInputStream(head)) {
        return new String(in.readNBytes(1024), UTF_8);
      }
    }

    @Override
    public LineReader.@Nullable Line next() throws IOException {
      return lines.next();
    }

    @Override
    public @Nullable String head() throws IOException {
      return headOf(file);
    }

    @Override
    public void close() throws IOException {
      lines.close();
    }
  }

  /** The tables {@code records} and {@code meta}, read in short queries. */
  final class InSqlite implements PythonRecords {
    private static final int PAGE = 64;

    private final SqliteReader database;
    private Iterator<List<String>> page = Collections.emptyIterator();
    private long last = Long.MIN_VALUE;

    InSqlite(Path file) {
      this.database = new SqliteReader(file);
    }

    @Override
    public LineReader.@Nullable Line next() {
      if (!page.hasNext()) {
        page =
            database
                .query(
                    "SELECT CAST(seq AS INTEGER), body FROM records WHERE seq > "
                        + last
                        + " AND seq = CAST(seq AS INTEGER) ORDER BY seq LIMIT "
                        + PAGE)
                .iterator();
      }
      if (!page.hasNext()) {
        return null;
      }
      List<String> row = page.next();
      last = Long.parseLong(row.get(0));
      return new LineReader.Line(last, row.get(1), null);
    }

    @Override
    public @Nullable String head() {
      List<List<String>> rows = database.query("SELECT \"value\" FROM meta WHERE \"key\" = 'head'");
      return rows.isEmpty() ? null : rows.get(0).get(0);
    }

    @Override
    public void close() {
      database.close();
    }
  }
}
