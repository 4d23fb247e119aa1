package dev.solvi.internal.store;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * A ledger that cannot be opened, read or written. The message has no password and no record in it.
 */
public final class LedgerException extends RuntimeException {

  /** What a writer can make of a failure. */
  public enum Kind {
    /** The same write may succeed later. */
    UNAVAILABLE,
    /** A record is at fault, and will never be taken. */
    REJECTED,
    /** The ledger is no longer where it was. */
    GONE
  }

  private final Kind kind;
  private final boolean outage;

  public LedgerException(String message) {
    this(Kind.UNAVAILABLE, message, null);
  }

  public LedgerException(String message, Throwable cause) {
    this(Kind.UNAVAILABLE, message, cause);
  }

  public LedgerException(Kind kind, String message, @Nullable Throwable cause) {
    this(kind, message, cause, false);
  }

  private LedgerException(Kind kind, String message, @Nullable Throwable cause, boolean outage) {
    super(message, cause);
    this.kind = kind;
    this.outage = outage;
  }

  static LedgerException outage(String message) {
    return new LedgerException(Kind.UNAVAILABLE, message, null, true);
  }

  /** Whether the server or the connection has failed, rather than the store or its settings. */
  public boolean isAnOutage() {
    return outage;
  }

  static LedgerException noStore(Object ledger) {
    return new LedgerException(ledger + " is empty, or not a solvi store");
  }

  static void requireKnownVersion(Object ledger, long version) {
    if (version < 1 || version > Ledger.VERSION) {
      throw new LedgerException(
          "%s has store format version %s, and this solvi reads version %s; use a newer solvi"
              .formatted(ledger, version, Ledger.VERSION));
    }
  }

  public Kind kind() {
    return kind;
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
