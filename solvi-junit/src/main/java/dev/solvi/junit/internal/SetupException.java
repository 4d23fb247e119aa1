package dev.solvi.junit.internal;

/** A mistake in the marker, the parameters or the class path. It becomes a failing test. */
final class SetupException extends RuntimeException {
  SetupException(String message) {
    super(message);
  }
}
