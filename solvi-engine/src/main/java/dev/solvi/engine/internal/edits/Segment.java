package dev.solvi.engine.internal.edits;

/**
 * Instructions of a method's two versions that stand for each other: one that both have, or an
 * edited hunk. Either range of a hunk may be empty.
 *
 * @param statement tells which segments are parts of one statement
 */
record Segment(int oldFrom, int oldTo, int newFrom, int newTo, int statement, boolean edited) {
  int from(Side side) {
    return side.pick(oldFrom, newFrom);
  }

  int to(Side side) {
    return side.pick(oldTo, newTo);
  }

  boolean isEmpty(Side side) {
    return from(side) == to(side);
  }

  /** Returns the hunk that reaches from this segment to the end of another. */
  Segment through(Segment last) {
    return new Segment(oldFrom, last.oldTo, newFrom, last.newTo, statement, true);
  }
}
