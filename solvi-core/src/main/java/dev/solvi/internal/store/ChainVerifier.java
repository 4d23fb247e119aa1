package dev.solvi.internal.store;

import org.jspecify.annotations.Nullable;

/**
 * Follows rows in their order and finds the first break. It may start at any row, as after a purge.
 */
public final class ChainVerifier {

  /** The first bad record, and a sentence that names it. */
  public record Break(long sequence, String message) {
    /** Returns that of a row which is not {@link LedgerRow#isIntact intact}. */
    public static Break edited(long sequence) {
      return new Break(
          sequence, "record " + sequence + " does not match its hash, so it was edited");
    }
  }

  private @Nullable ChainLink last;
  private @Nullable Break first;

  /** Adds the next row, with the result of {@link LedgerRow#isIntact}. */
  public void add(LedgerRow row, boolean intact) {
    if (row.flaw() != null) {
      broken(last == null ? 1 : last.sequence() + 1, "line " + row.sequence() + ": " + row.flaw());
      return;
    }
    if (!intact) {
      first = first != null ? first : Break.edited(row.sequence());
    } else if (last != null && row.follows().sequence() > last.sequence()) {
      broken(last.sequence() + 1, "record " + (last.sequence() + 1) + " is missing");
    } else if (last != null && !row.follows().hash().equals(last.hash())) {
      broken(
          row.sequence(),
          "record " + row.sequence() + " does not follow from record " + last.sequence());
    }
    last = row.link();
  }

  /** Takes the next row for the first, as after rows that somebody else follows. */
  public void restart() {
    last = null;
  }

  /** Returns the first break, given where the ledger says that it ends. */
  public @Nullable Break end(@Nullable ChainLink head) {
    if (head != null && last != null && head.sequence() > last.sequence()) {
      broken(last.sequence() + 1, "record " + (last.sequence() + 1) + " is missing");
    } else if (head != null && last != null && !head.hash().equals(last.hash())) {
      broken(last.sequence(), "record " + last.sequence() + " is not the last that was written");
    }
    return first;
  }

  private void broken(long sequence, String message) {
    first = first != null ? first : new Break(sequence, message);
  }
}
