package dev.solvi.engine.internal.source;

/** A cell of a workbook that cannot be read. Its reason has its address. */
public final class CellAddressException extends RowException {
  private final String address;
  private final String kind;

  /** Takes what follows "the cell" and its address. */
  public CellAddressException(long row, String address, String problem, String detail) {
    super(row, row, "the cell " + address + " " + problem, detail);
    this.address = address;
    this.kind = "the cell " + problem;
  }

  public String address() {
    return address;
  }

  /** Returns the reason without the address, so that equal errors of many cells can be counted. */
  public String kind() {
    return kind;
  }
}
