package dev.solvi.internal.store;

import dev.solvi.internal.json.Sha256;
import dev.solvi.internal.text.LineReader;
import org.jspecify.annotations.Nullable;

/**
 * One link of the chain.
 *
 * @param sequence counted from 1; for a row with a flaw, its line
 * @param flaw why the row could not be read, in which case it has no content
 */
public record LedgerRow(
    long sequence, long time, String previous, String hash, String record, @Nullable String flaw) {
  /** What the first record follows. */
  static final LedgerRow ORIGIN = head(0, "0".repeat(64));

  /** What can be read back from any store: the longest line, less room for its envelope. */
  private static final int MAX_RECORD = LineReader.MAX_CHARS - 1024;

  static LedgerRow head(long sequence, String hash) {
    return new LedgerRow(sequence, 0, "", hash, "", null);
  }

  static LedgerRow unreadable(long line, String flaw) {
    return new LedgerRow(line, 0, "", "", "", flaw);
  }

  /** Returns the row that chains the entry to this one. */
  LedgerRow then(Ledger.Entry entry) {
    if (entry.record().length() > MAX_RECORD) {
      throw new LedgerException("a decision is larger than 16 MB, which is the limit");
    }
    long next = sequence + 1;
    String own = hash(hash, next, entry.time(), entry.record());
    return new LedgerRow(next, entry.time(), hash, own, entry.record(), null);
  }

  /** Whether the content matches the hash. This needs no other row, so any thread can tell. */
  public boolean isIntact() {
    return hash.equals(hash(previous, sequence, time, record));
  }

  private static String hash(String previous, long sequence, long time, String record) {
    return Sha256.of(previous + " " + sequence + " " + time + " ", record);
  }
}
