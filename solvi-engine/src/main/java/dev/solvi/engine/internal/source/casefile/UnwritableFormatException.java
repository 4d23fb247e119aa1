package dev.solvi.engine.internal.source.casefile;

import java.io.IOException;

/**
 * New answers were not written, since solvi writes no file of this format. The message says what to
 * do.
 */
public final class UnwritableFormatException extends IOException {
  public UnwritableFormatException(String advice) {
    super(advice);
  }
}
