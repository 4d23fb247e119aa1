package dev.solvi.engine.internal.source.csv;

/** A cell that its column cannot take. The message follows "the cell" and quotes none of it. */
final class CellException extends RuntimeException {
  CellException(String problem) {
    super(problem, null, false, false);
  }
}
