package dev.solvi.engine.internal.source.csv;

import dev.solvi.engine.internal.source.RowException;

/** The file can be read, but none of its rows looks like the header that was wanted. */
final class NoHeaderException extends RowException {
  NoHeaderException(String message, String detail) {
    super(message, detail);
  }
}
