package dev.solvi.engine.internal.diff.where;

import java.util.Set;

/**
 * That one field's cell lies in a range, apart from some cells.
 *
 * @param to the cell after the last
 * @param only if not empty, the cell must be one of these
 * @param except a cell that it must not be, or -1
 */
record FieldCondition(int field, int from, int to, Set<Integer> only, int except, String text) {
  static FieldCondition between(int field, int from, int to, String text) {
    return new FieldCondition(field, from, to, Set.of(), -1, text);
  }

  static FieldCondition oneOf(int field, Set<Integer> cells, String text) {
    return new FieldCondition(field, 0, Integer.MAX_VALUE, Set.copyOf(cells), -1, text);
  }

  /** Takes any single value but one. */
  static FieldCondition not(int field, int cell, String text) {
    return new FieldCondition(field, CellScale.OTHER_TEXT, Integer.MAX_VALUE, Set.of(), cell, text);
  }

  boolean takes(int cell) {
    return from <= cell && cell < to && cell != except && (only.isEmpty() || only.contains(cell));
  }
}
