package dev.solvi.engine.internal.explain.source;

/** Why a test cannot be analysed or rewritten. The message is for the user. */
public final class TestSourceException extends Exception {
  public TestSourceException(String message) {
    super(message);
  }
}
