package dev.solvi.engine.internal.source.csv;

import java.io.IOException;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * How a file writes its numbers and dates. A first pass over all rows finds it, so that a cell is
 * read the same wherever it stands.
 *
 * @param columns the format of each column, in the order of the columns given
 * @param usualCells how many cells most rows have
 */
record InferredColumnFormats(List<ColumnFormat> columns, int usualCells) {

  static InferredColumnFormats of(CsvHeader header, List<CsvColumn> columns, ColumnFormat settings)
      throws IOException {
    List<Evidence> evidence = columns.stream().map(Evidence::new).toList();
    var sizes = new HashMap<Integer, Long>(Map.of(header.names().size(), 0L));
    int width = header.width();
    try (CsvTokenizer tokenizer = header.data()) {
      for (CsvRecord row = tokenizer.next(); row != null; row = tokenizer.next()) {
        List<String> cells = row.cellsOrNone();
        if (cells.size() >= width && CsvRecord.width(cells) <= width) {
          sizes.merge(cells.size(), 1L, Long::sum);
          evidence.forEach(column -> column.note(cells));
        }
      }
    }
    boolean plain =
        header.dialect().separator() == ',' && evidence.stream().noneMatch(s -> s.commas);
    Set<DecimalMark> ofTheFile = EnumSet.noneOf(DecimalMark.class);
    evidence.stream()
        .filter(s -> s.column.type().isNumber())
        .forEach(s -> ofTheFile.addAll(s.marks));
    return new InferredColumnFormats(
        evidence.stream().map(s -> settings.with(s.marksOr(ofTheFile), s.orders, plain)).toList(),
        Collections.max(sizes.entrySet(), Map.Entry.comparingByValue()).getKey());
  }

  /** The decimal marks and date orders that a column's unambiguous cells show. */
  private static final class Evidence {
    private final CsvColumn column;
    private final Set<DecimalMark> marks = EnumSet.noneOf(DecimalMark.class);
    private final Set<DateOrder> orders = EnumSet.noneOf(DateOrder.class);
    private final Set<DecimalMark> written = EnumSet.noneOf(DecimalMark.class);
    private boolean commas;

    Evidence(CsvColumn column) {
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

    void note(List<String> cells) {
      CellType type = column.type();
      String text = CellReader.strip(cells.get(column.index()));
      if (type.hasDate()) {
        boolean iso = text.length() > 4 && text.charAt(4) == '-' && text.indexOf('-') == 4;
        DateCell date = iso ? null : DateCell.parse(text);
        if (date != null && (date.dayFirst() == null || date.monthFirst() == null)) {
          orders.add(date.dayFirst() == null ? DateOrder.MDY : DateOrder.DMY);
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
