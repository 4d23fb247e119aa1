package dev.solvi.engine.internal.lab;

import static java.util.Objects.requireNonNull;

/** Why a subject's inputs cannot be varied. The message is for the user. */
public final class LabException extends RuntimeException {
  public LabException(String message) {
    super(message);
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
