package dev.solvi.engine.internal.diff;

import static java.util.Objects.requireNonNull;

/** What keeps a diff or a recording from being made at all. The message is fit to be shown. */
public final class DiffException extends RuntimeException {
  DiffException(String message) {
    super(message);
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
