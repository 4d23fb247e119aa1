package dev.solvi.internal.store;

import org.jspecify.annotations.Nullable;

/**
 * Skips erased rows, and checks their links on the way. The row after them {@link LedgerRow#follows
 * follows} the one before them, so a {@link ChainVerifier} can follow what is left. An erased row
 * that breaks the chain is not skipped.
 */
public final class UnerasedRowCursor implements Ledger.Cursor {
  private final Ledger.Cursor rows;
  private long skipped;

  /** The ends of the run of rows that is being skipped. */
  private @Nullable ChainLink beforeGap;

  private @Nullable ChainLink endOfGap;

  UnerasedRowCursor(Ledger.Cursor rows) {
    this.rows = rows;
  }

  @Override
  public @Nullable LedgerRow next() {
    for (LedgerRow row = rows.next(); row != null; row = rows.next()) {
      boolean linked = endOfGap == null || endOfGap.equals(row.follows());
      if (!linked || !row.isErased() || !row.isIntact()) {
        ChainLink earlier = beforeGap;
        beforeGap = null;
        endOfGap = null;
        return linked && earlier != null ? row.following(earlier) : row;
      }
      beforeGap = beforeGap == null ? row.follows() : beforeGap;
      endOfGap = row.link();
      skipped++;
    }
    return null;
  }

  @Override
  public boolean skipTo(long first, long last) {
    return rows.skipTo(first, last);
  }

  /** Returns how many erased rows it has skipped so far. */
  public long skipped() {
    return skipped;
  }

  @Override
  public @Nullable ChainLink head() {
    ChainLink head = rows.head();
    return head != null && head.equals(endOfGap) ? beforeGap : head;
  }

  @Override
  public void close() {
    rows.close();
  }
}
