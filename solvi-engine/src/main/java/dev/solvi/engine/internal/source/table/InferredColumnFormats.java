package dev.solvi.engine.internal.source.table;

import java.io.IOException;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * How a file writes its numbers and dates. A first pass over all rows finds it, so that a cell is
 * read the same wherever it stands.
 *
 * @param columns the format of each column, in the order of the columns given
 * @param usualCells how many cells most rows have
 * @param padded the columns with texts that start or end with a space, each with the first such row
 */
public record InferredColumnFormats(
    List<ColumnFormat> columns, int usualCells, Map<String, String> padded) {
  public static InferredColumnFormats of(
      Table table, List<TableColumn> columns, ColumnFormat settings) throws IOException {
    List<Evidence> evidence = columns.stream().map(Evidence::new).toList();
    var sizes = new HashMap<Integer, Long>(Map.of(table.names().size(), 0L));
    var padded = new LinkedHashMap<String, String>();
    int width = table.width();
    if (!table.hasASchema()
        || columns.stream()
            .anyMatch(
                it ->
                    (it.type().isNumber() || it.type().hasDate())
                        && table.mayHoldText(it.index()))) {
      try (Table.Cursor rows = table.rows()) {
        for (TableRow row = rows.next(); row != null; row = rows.next()) {
          List<Cell> cells = row.cellsOrNone();
          if (cells.size() >= width && isBlankFrom(width, cells)) {
            sizes.merge(cells.size(), 1L, Long::sum);
            for (Evidence each : evidence) {
              if (each.noteAndFindPadding(cells.get(each.column.index()))
                  && !padded.containsKey(each.column.name())) {
                padded.put(each.column.name(), table.placeOf(row));
              }
            }
          }
        }
      }
    }
    boolean plain =
        (table.isSeparatedByCommas() || table.hasASchema())
            && evidence.stream().noneMatch(s -> s.commas);
    Set<DecimalMark> ofTheFile = EnumSet.noneOf(DecimalMark.class);
    evidence.stream()
        .filter(s -> s.column.type().isNumber())
        .forEach(s -> ofTheFile.addAll(s.marks));
    return new InferredColumnFormats(
        evidence.stream()
            .map(s -> settings.with(s.marksOr(ofTheFile), s.orders, plain, s.units.size() > 1))
            .toList(),
        Collections.max(sizes.entrySet(), Map.Entry.comparingByValue()).getKey(),
        padded);
  }

  static boolean isBlankFrom(int first, List<Cell> cells) {
    return cells.size() == first
        || cells.subList(first, cells.size()).stream().allMatch(Cell::isBlank);
  }

  /** The decimal marks and date orders that a column's unambiguous cells show. */
  private static final class Evidence {
    private final TableColumn column;
    private final Set<DecimalMark> marks = EnumSet.noneOf(DecimalMark.class);
    private final Set<DateOrder> orders = EnumSet.noneOf(DateOrder.class);
    private final Set<DecimalMark> written = EnumSet.noneOf(DecimalMark.class);
    private final Set<String> units = new HashSet<>();
    private boolean commas;

    Evidence(TableColumn column) {
      this.column = column;
    }

    /**
     * Whole numbers cannot show their decimal mark, and {@code 12,000} is whole either way. It is
     * thousands if the file's decimals are all written with the other mark.
     */
    Set<DecimalMark> marksOr(Set<DecimalMark> ofTheFile) {
      boolean groups = column.type() == CellType.WHOLE && Collections.disjoint(ofTheFile, written);
      return marks.isEmpty() && groups ? ofTheFile : marks;
    }

    boolean noteAndFindPadding(Cell cell) {
      boolean text =
          cell instanceof Cell.Written
              || cell instanceof Cell.Label
              || (cell instanceof Cell.Value typed && typed.value().isTextual());
      if (!text) {
        return false;
      }
      String stripped = CellReader.strip(cell.text());
      CellType type = column.type();
      if (type.isNumber()) {
        NumberUnit number = NumberUnit.of(stripped);
        if (!number.unit().isEmpty()
            && units.size() < 2
            && (DecimalMark.POINT.read(number.number()) != null
                || DecimalMark.COMMA.read(number.number()) != null)) {
          units.add(number.unit());
        }
        note(number.number());
      } else {
        note(stripped);
      }
      return (type == CellType.TEXT || type.isUntyped())
          && stripped.length() < cell.text().length();
    }

    private void note(String text) {
      CellType type = column.type();
      if (type.hasDate()) {
        boolean iso = text.length() > 4 && text.charAt(4) == '-' && text.indexOf('-') == 4;
        DateCell date = iso ? null : DateCell.parse(text);
        if (date != null && (date.dayFirst() == null || date.monthFirst() == null)) {
          orders.add(date.dayFirst() == null ? DateOrder.MDY : DateOrder.DMY);
        }
        Double days = iso || date != null ? null : SerialDate.written(text);
        if (days != null && SerialDate.isUnmistakable(days)) {
          orders.add(DateOrder.SERIAL);
        }
      } else if ((type.isNumber() || type.isUntyped())
          && (text.contains(".") || text.contains(","))) {
        boolean point = DecimalMark.POINT.read(text) != null;
        boolean comma = DecimalMark.COMMA.read(text) != null;
        commas |= type != CellType.UNKNOWN && comma && (!point || text.contains(","));
        if (point != comma) {
          marks.add(point ? DecimalMark.POINT : DecimalMark.COMMA);
        } else if (point) {
          written.add(text.contains(".") ? DecimalMark.POINT : DecimalMark.COMMA);
        }
      }
    }
  }
}
