package dev.solvi.engine.internal.source.csv;

/**
 * Tells a file that was cut off in a row's last cell. Some programs end a whole file without a line
 * break too, so that takes a cell which is far shorter than its column has ever been.
 */
final class LastCells {
  static final String CUT_OFF =
      "the file ends in a cell that is shorter than all above it, so it seems cut off;"
          + " copy it again, or end it with a line break if it is whole";

  /** Fewer say too little about a column. */
  private static final int MIN_ROWS = 50;

  private long rows;
  private int shortest = Integer.MAX_VALUE;
  private int longest;

  void add(int length) {
    rows++;
    shortest = Math.min(shortest, length);
    longest = Math.max(longest, length);
  }

  /** Whether a cell lies further below the shortest than the longest lies above it. */
  boolean isTooShort(int length) {
    return rows >= MIN_ROWS && shortest - length > longest - shortest;
  }
}
