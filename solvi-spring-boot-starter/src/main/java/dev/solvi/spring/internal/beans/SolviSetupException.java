package dev.solvi.spring.internal.beans;

import org.jspecify.annotations.Nullable;

/** A fault in how solvi is set up. The message names the cause and the next step. */
public final class SolviSetupException extends IllegalStateException {
  public SolviSetupException(String message) {
    super(message);
  }

  public SolviSetupException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
