package dev.solvi.engine.internal.explain.source;

/** Why a test's source is of no use. The message is for the user. */
public final class SourceException extends Exception {
  public SourceException(String message) {
    super(message);
  }
}
