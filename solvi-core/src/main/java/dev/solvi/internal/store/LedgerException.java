package dev.solvi.internal.store;

import static java.util.Objects.requireNonNull;

/**
 * A ledger that cannot be opened, read or written. The message has no password and no record in it.
 */
public final class LedgerException extends RuntimeException {
  public LedgerException(String message) {
    super(message);
  }

  LedgerException(String message, Throwable cause) {
    super(message, cause);
  }

  static LedgerException noStore(Object ledger) {
    return new LedgerException(ledger + " is empty, or not a solvi store");
  }

  static LedgerException newer(Object ledger, long version) {
    return new LedgerException(
        "%s has store format version %s, and this solvi reads version %s; use a newer solvi"
            .formatted(ledger, version, Ledger.VERSION));
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
