package dev.solvi.engine.internal.source.csv;

import dev.solvi.engine.internal.source.RowException;
import java.io.IOException;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a first pass over all rows shows, so that a cell is read the same wherever it stands.
 *
 * @param habits those of each column, in the order of the columns given
 * @param usualCells how many cells most rows have
 */
record Survey(List<Habits> habits, int usualCells) {

  static Survey of(Header header, List<Column> columns, Habits settings) throws IOException {
    List<Signs> signs = columns.stream().map(Signs::new).toList();
    var sizes = new HashMap<Integer, Long>(Map.of(header.names().size(), 0L));
    int width = header.width();
    try (Records records = header.data()) {
      for (Records.Raw row = records.next(); row != null; row = records.next()) {
        List<String> cells = cells(header.dialect(), row);
        if (cells.size() >= width && Dialect.extent(cells) <= width) {
          sizes.merge(cells.size(), 1L, Long::sum);
          signs.forEach(column -> column.note(cells));
        }
      }
    }
    boolean plain = header.dialect().separator() == ',' && signs.stream().noneMatch(s -> s.commas);
    Set<DecimalMark> ofTheFile = EnumSet.noneOf(DecimalMark.class);
    signs.stream().filter(s -> s.column.kind().isNumber()).forEach(s -> ofTheFile.addAll(s.marks));
    return new Survey(
        signs.stream().map(s -> settings.with(s.marksOr(ofTheFile), s.orders, plain)).toList(),
        Collections.max(sizes.entrySet(), Map.Entry.comparingByValue()).getKey());
  }

  private static List<String> cells(Dialect dialect, Records.Raw row) {
    try {
      return dialect.cells(row);
    } catch (RowException e) {
      return List.of(); // the second pass reports it
    }
  }

  /** The readings for which some cell of a column allows no other. */
  private static final class Signs {
    private final Column column;
    private final Set<DecimalMark> marks = EnumSet.noneOf(DecimalMark.class);
    private final Set<DateOrder> orders = EnumSet.noneOf(DateOrder.class);
    private final Set<DecimalMark> written = EnumSet.noneOf(DecimalMark.class);
    private boolean commas;

    Signs(Column column) {
      this.column = column;
    }

    /**
     * Whole numbers cannot show their decimal mark, and {@code 12,000} is whole either way. It is
     * thousands if the file's decimals are all written with the other mark.
     */
    Set<DecimalMark> marksOr(Set<DecimalMark> ofTheFile) {
      boolean groups = column.kind() == Kind.WHOLE && Collections.disjoint(ofTheFile, written);
      return marks.isEmpty() && groups ? ofTheFile : marks;
    }

    void note(List<String> cells) {
      Kind kind = column.kind();
      String text = Cells.strip(cells.get(column.index()));
      if (kind.hasDate()) {
        boolean iso = text.length() > 4 && text.charAt(4) == '-' && text.indexOf('-') == 4;
        Moment moment = iso ? null : Moment.parse(text);
        if (moment != null && (moment.dayFirst() == null || moment.monthFirst() == null)) {
          orders.add(moment.dayFirst() == null ? DateOrder.MDY : DateOrder.DMY);
        }
      } else if ((kind.isNumber() || kind.isUntyped())
          && (text.contains(".") || text.contains(","))) {
        boolean point = DecimalMark.POINT.read(text) != null;
        boolean comma = DecimalMark.COMMA.read(text) != null;
        commas |= kind != Kind.UNKNOWN && comma && (!point || text.contains(","));
        if (point != comma) {
          marks.add(point ? DecimalMark.POINT : DecimalMark.COMMA);
        } else if (point) {
          written.add(text.contains(".") ? DecimalMark.POINT : DecimalMark.COMMA);
        }
      }
    }
  }
}
