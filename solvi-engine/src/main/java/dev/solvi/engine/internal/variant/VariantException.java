package dev.solvi.engine.internal.variant;

import static java.util.Objects.requireNonNull;

/** Why a subject's inputs cannot be varied. The message is for the user. */
public final class VariantException extends RuntimeException {
  public VariantException(String message) {
    super(message);
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
