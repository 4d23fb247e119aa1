package dev.solvi.engine.internal.source.workbook;

import dev.solvi.engine.internal.source.table.Cell;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gives each merged cell the value that it shows, as a sheet's rows pass in their order. */
final class MergedCells {
  private final List<Sheet.Merge> merges;
  private final Map<Sheet.Merge, Cell> open = new LinkedHashMap<>();
  private int next;

  MergedCells(List<Sheet.Merge> merges) {
    this.merges = merges;
  }

  /** Returns so many of a row's cells. */
  List<Cell> of(Sheet.Line line, int width) {
    int row = line.number();
    for (; next < merges.size() && merges.get(next).firstRow() <= row; next++) {
      Sheet.Merge merge = merges.get(next);
      open.put(
          merge, merge.firstRow() == row ? line.cell(merge.firstColumn()) : Cell.Written.EMPTY);
    }
    open.keySet().removeIf(merge -> merge.lastRow() < row);
    var cells = new ArrayList<Cell>(width);
    for (int i = 0; i < width; i++) {
      cells.add(line.cell(i));
    }
    open.forEach(
        (merge, value) -> {
          for (int i = merge.firstColumn(); i <= merge.lastColumn() && i < width; i++) {
            cells.set(i, value);
          }
        });
    return cells;
  }

  /** Whether one cell of the last row reaches over all these columns, as a heading does. */
  boolean spans(int first, int last) {
    return first < last
        && open.keySet().stream()
            .anyMatch(merge -> merge.firstColumn() <= first && merge.lastColumn() >= last);
  }
}
