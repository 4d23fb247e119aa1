package dev.solvi.regions.internal.machine;

/** Carries an exception of the interpreted code through the interpreter's own frames. */
public final class Thrown extends RuntimeException {
  private final transient Throwable exception;

  public Thrown(Throwable exception) {
    super(null, null, false, false);
    this.exception = exception;
  }

  public Throwable exception() {
    return exception;
  }
}
