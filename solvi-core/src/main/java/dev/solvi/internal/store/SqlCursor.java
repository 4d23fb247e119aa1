package dev.solvi.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Streams the rows of a {@link SqlLedger} in pages, over a connection of its own. Each page is a
 * transaction: a long one would hold back the database's cleaning, and a standby would cancel it.
 */
final class SqlCursor implements Ledger.Cursor {
  private static final int ATTEMPTS = 3;
  private static final int MAX_PAGE_ROWS = 2_000;
  private static final int PAGE_CHARS = 2 << 20;
  private static final int SEARCH_PAGE_ROWS = 50_000;

  private final SqlDatabase database;
  private @Nullable SqlSession session;
  private @Nullable ChainLink head;
  private final Ledger.Span span;
  private final long last;

  private Queue<LedgerRow> page = new ArrayDeque<>();
  private int pageRows = 4;
  private long position;

  /** The last row before a skip is likely. No page goes further than the row after it. */
  private long lastWanted = Long.MIN_VALUE;

  SqlCursor(SqlDatabase database, long since, long until) {
    this.database = database;
    try {
      if (!query(database.dialect().findTables(), ResultSet::next)) {
        throw database.noStore();
      }
      Ledger.Span range =
          query(
              "SELECT (SELECT min(sequence) FROM solvi_decisions), (SELECT max(sequence) FROM solvi_decisions), solvi_store.* FROM solvi_store",
              store -> {
                head = database.head(store);
                return new Ledger.Span(store.getLong(1), store.getLong(2));
              });
      if (since != Long.MIN_VALUE || until != Long.MAX_VALUE) {
        range = within(range, "decided_at BETWEEN " + since + " AND " + until);
        head = null;
      }
      this.span = range;
      this.position = range.first() - 1;
      this.last = range.last();
    } catch (LedgerException e) {
      close();
      throw e;
    }
  }

  /** By sequence: the writers' clocks may disagree, and the chain needs every row in between. */
  private Ledger.Span within(Ledger.Span all, String condition) {
    String matching = "(CASE WHEN " + condition + " THEN sequence END)";
    var found = new Ledger.Span(0, 0);
    for (position = all.first() - 1; position < all.last(); ) {
      Ledger.Span more =
          query(
              "SELECT min%s, max%s, max(sequence) FROM (%s) page"
                  .formatted(
                      matching,
                      matching,
                      select("sequence, decided_at", all.last(), SEARCH_PAGE_ROWS)),
              ends -> {
                ends.next();
                position = ends.getObject(3) == null ? all.last() : ends.getLong(3);
                return new Ledger.Span(ends.getLong(1), ends.getLong(2));
              });
      if (more.last() != 0) {
        found = new Ledger.Span(found.last() == 0 ? more.first() : found.first(), more.last());
      }
    }
    return found;
  }

  @Override
  public @Nullable LedgerRow next() {
    if (page.isEmpty() && position < last) {
      readPage();
    }
    return page.poll();
  }

  @Override
  public Ledger.Span span() {
    return span;
  }

  @Override
  public boolean skipTo(long first, long lastOfTheRun) {
    page.removeIf(row -> row.sequence() < first);
    position = Math.max(position, first - 1);
    lastWanted = Math.min(lastOfTheRun, last);
    return true;
  }

  private void readPage() {
    int size =
        position <= lastWanted ? (int) Math.min(pageRows, lastWanted - position + 1) : pageRows;
    page =
        query(select("sequence, decided_at, previous, hash, record", last, size), SqlCursor::rows);
    LedgerRow first = page.peek();
    if (last != 0 && (first == null || first.sequence() != position + 1) && wasPurged()) {
      throw new LedgerException(database + " was purged while it was being read; try again");
    }
    position = page.stream().mapToLong(LedgerRow::sequence).max().orElse(last);
    int longest = page.stream().mapToInt(row -> row.record().length()).max().orElse(0);
    pageRows = Math.min(Math.min(2 * pageRows, MAX_PAGE_ROWS), 1 + PAGE_CHARS / (1 + longest));
  }

  private boolean wasPurged() {
    return !query(
        "SELECT 1 FROM solvi_decisions WHERE sequence <= " + (position + 1) + " LIMIT 1",
        ResultSet::next);
  }

  private String select(String columns, long upTo, int limit) {
    return "SELECT %s FROM solvi_decisions WHERE sequence > %s AND sequence <= %s ORDER BY sequence LIMIT %s"
        .formatted(columns, position, upTo, limit);
  }

  private static Queue<LedgerRow> rows(ResultSet rows) throws SQLException {
    var page = new ArrayDeque<LedgerRow>();
    while (rows.next()) {
      page.add(
          new LedgerRow(
              rows.getLong(1), rows.getLong(2), text(rows, 3), text(rows, 4), text(rows, 5)));
    }
    return page;
  }

  private static String text(ResultSet rows, int column) throws SQLException {
    byte[] bytes = rows.getBytes(column); // SQLite's driver is slower at making the string itself
    return bytes == null ? "" : new String(bytes, UTF_8);
  }

  /** Asks again on a fresh connection if the one that it had was cut, or its query cancelled. */
  private <T> T query(String sql, SqlSession.RowsReader<T> reader) {
    for (int attempt = 1; ; attempt++) {
      try {
        if (session == null) {
          session = database.openForReading();
        }
        SqlSession open = session;
        open.begin(database.dialect().beginReading());
        T result = open.query(sql, reader);
        open.commit();
        return result;
      } catch (SQLException e) {
        if (session == null || attempt == ATTEMPTS) {
          throw database.failure("read", e);
        }
        close();
      }
    }
  }

  @Override
  public @Nullable ChainLink head() {
    return head;
  }

  @Override
  public void close() {
    SqlSession open = session;
    session = null;
    if (open != null) {
      open.close();
    }
  }
}
