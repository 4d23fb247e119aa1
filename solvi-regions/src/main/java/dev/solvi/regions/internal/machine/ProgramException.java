package dev.solvi.regions.internal.machine;

/** Carries an exception of the interpreted code through the interpreter's own frames. */
public final class ProgramException extends RuntimeException {
  private final transient Throwable exception;

  public ProgramException(Throwable exception) {
    super(null, null, false, false);
    this.exception = exception;
  }

  public Throwable exception() {
    return exception;
  }
}
