package dev.solvi.internal.delivery;

import static java.lang.System.Logger.Level.INFO;
import static java.lang.System.Logger.Level.WARNING;

import dev.solvi.internal.store.Ledger;
import dev.solvi.internal.store.LedgerException;
import dev.solvi.internal.store.LedgerException.Kind;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes batches to a ledger, on one thread, and keeps track of the ledger's health. */
final class BatchWriter {
  private static final System.Logger LOG = System.getLogger("dev.solvi.store");

  private final Ledger ledger;
  private final Consumer<LedgerException> onLoss;
  private long lastAcknowledged;
  private volatile @Nullable LedgerException failure;
  private volatile long lastSuccess = System.nanoTime();

  /**
   * Takes a ledger to write to.
   *
   * @param onLoss hears when decisions that were stored are no longer there
   */
  BatchWriter(Ledger ledger, Consumer<LedgerException> onLoss) {
    this.ledger = ledger;
    this.onLoss = onLoss;
  }

  /** Stores a batch. It tries twice, as the first failure may only be a stale connection's. */
  void write(Batch batch) {
    Batch.Written written;
    try {
      try {
        written = attempt(batch);
      } catch (LedgerException stale) {
        written = attempt(batch);
      }
    } catch (LedgerException e) {
      failed(e);
      throw e;
    }
    if (written != null) {
      succeeded(written);
    }
  }

  private Batch.@Nullable Written attempt(Batch batch) {
    try {
      return batch.writeTo(ledger);
    } catch (LedgerException | UncheckedIOException e) {
      throw e;
    } catch (RuntimeException | Error e) { // as when a driver cannot load its native library
      throw new LedgerException("cannot write to " + ledger + ": " + e.getClass().getName());
    }
  }

  /** Creates the ledger if need be, which shows that it can be written to. */
  void prepare() {
    try {
      ledger.prepare();
    } catch (LedgerException e) {
      throw e;
    } catch (RuntimeException | Error e) {
      throw new LedgerException("cannot write to " + ledger + ": " + e.getClass().getName());
    }
    failure = null;
  }

  /** Whether the ledger has an entry, once a write that another store has under way has ended. */
  boolean hasStored(EntryMark entry) {
    try {
      ledger.prepare();
      return entry.isIn(ledger);
    } catch (LedgerException e) {
      failed(e);
      throw e;
    }
  }

  void failed(LedgerException e) {
    LedgerException before = failure;
    failure = e;
    if (e.kind() == Kind.GONE && (before == null || before.kind() != Kind.GONE)) {
      onLoss.accept(e);
    } else if (before == null) {
      LOG.log(WARNING, "Decisions cannot be stored for now: " + e.getMessage());
    }
  }

  private void succeeded(Batch.Written written) {
    long end = written.before().sequence();
    if (end < lastAcknowledged) {
      onLoss.accept(
          new LedgerException(
              Kind.GONE,
              "%s had %s records and now ends at %s, so it was moved, removed or replaced by an older copy; recording goes on from there"
                  .formatted(ledger, lastAcknowledged, end),
              null));
    }
    if (failure != null) {
      LOG.log(INFO, "Decisions are stored in " + ledger + " again");
    }
    lastAcknowledged = written.after().sequence();
    lastSuccess = System.nanoTime();
    failure = null;
  }

  /** Returns why the last write failed, if it did. Each failure is another object. */
  @Nullable LedgerException failure() {
    return failure;
  }

  long nanosSinceSuccess() {
    return System.nanoTime() - lastSuccess;
  }
}
