package dev.solvi.engine.internal.source.table;

import dev.solvi.engine.internal.source.RowException;

/** The file can be read, but none of its rows looks like the header that was wanted. */
public final class NoHeaderException extends RowException {
  public NoHeaderException(String message, String detail) {
    super(message, detail);
  }
}
