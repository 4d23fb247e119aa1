package dev.solvi.store;

import org.jspecify.annotations.Nullable;

/**
 * A store that cannot be opened, read or written. The message holds no password and no decision.
 */
public final class StoreException extends RuntimeException {
  StoreException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
