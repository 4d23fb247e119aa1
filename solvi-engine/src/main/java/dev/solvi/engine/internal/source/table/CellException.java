package dev.solvi.engine.internal.source.table;

/** A cell that its column cannot take. The message follows "the cell" and quotes none of it. */
final class CellException extends RuntimeException {
  private final boolean needsSetting;

  CellException(String problem) {
    this(problem, false);
  }

  private CellException(String problem, boolean needsSetting) {
    super(problem, null, false, false);
    this.needsSetting = needsSetting;
  }

  /** For a cell with two readings, between which a setting must choose. */
  static CellException ambiguous(String problem, String setting, String choices) {
    return new CellException(problem + "; set " + setting + " to " + choices, true);
  }

  boolean needsSetting() {
    return needsSetting;
  }
}
