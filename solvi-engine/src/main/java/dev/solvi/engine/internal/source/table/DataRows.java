package dev.solvi.engine.internal.source.table;

import dev.solvi.engine.internal.source.RowException;
import dev.solvi.internal.json.Names;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A table's rows, less the headers of parts that were joined to it, and a last row of totals. */
public final class DataRows implements Table.Cursor {
  private static final Pattern TOTAL =
      Pattern.compile(
          "(?iu)((grand |sub ?)?totals?|sum|summe|gesamt(summe|ergebnis)?|somme|total général|totale"
              + "|totaal|suma|итого|合計|合计) ?:?");

  private final Table table;
  private final Table.Cursor rows;
  private final List<String> keys;
  private final Set<String> named;
  private @Nullable TableRow ahead;
  private @Nullable RowException failure;
  private boolean started;
  private @Nullable TableRow totals;

  public DataRows(Table table) throws IOException {
    this.table = table;
    this.keys = table.names().subList(0, table.width()).stream().map(Names::key).toList();
    this.named = keys.stream().filter(key -> !key.isEmpty()).collect(Collectors.toSet());
    this.rows = table.rows();
  }

  /** Whether a row has a word for a total, and else only numbers. */
  static boolean looksLikeTotals(List<Cell> cells) {
    List<Cell> words = cells.stream().filter(c -> !c.isBlank() && readings(c).isEmpty()).toList();
    return words.size() == 1 && TOTAL.matcher(CellReader.strip(words.get(0).text())).matches();
  }

  @Override
  public @Nullable TableRow next() throws IOException {
    if (table.hasASchema()) {
      return rows.next();
    } else if (!started) {
      started = true;
      lookAhead();
    }
    if (failure != null) {
      throw failure;
    }
    TableRow row = ahead;
    if (row != null) {
      lookAhead();
      if (ahead == null && failure == null && addsUp(row)) {
        totals = row;
        return null;
      }
    }
    return row;
  }

  /** Returns the row of totals that was left out, once the last row has been read. */
  @Nullable TableRow totals() {
    return totals;
  }

  private void lookAhead() throws IOException {
    try {
      do {
        ahead = rows.next();
      } while (ahead != null && repeatsTheHeader(ahead));
    } catch (RowException e) {
      ahead = null;
      failure = e;
    }
  }

  private boolean repeatsTheHeader(TableRow row) {
    // Another part's header has one of the names near its start, and few rows of data do.
    if (row.firstCells(3).stream()
            .noneMatch(
                cell ->
                    (cell instanceof Cell.Written || cell instanceof Cell.Label)
                        && named.contains(Names.key(CellReader.strip(cell.text()))))
        && keys.stream().limit(3).anyMatch(named::contains)) {
      return false;
    }
    List<String> texts = Cell.texts(row.cellsOrNone());
    List<String> own = texts.subList(0, Cell.width(texts)).stream().map(Names::key).toList();
    if (own.equals(keys)) {
      return true;
    }
    long shared = own.stream().filter(named::contains).distinct().count();
    if (shared > 1
        && shared * 2 > named.size()
        && texts.stream().allMatch(HeaderCandidate::couldBeName)) {
      throw row.error(
          "this row is a header with other columns than the first, or in another order; give each"
              + " part a file of its own",
          "");
    }
    return false;
  }

  /**
   * A tariff or a case may be called "Total" too, and one of its numbers may be a sum by chance. So
   * all must be sums, unless the row also lacks a value that others have.
   */
  private boolean addsUp(TableRow last) throws IOException {
    List<Cell> cells = last.cellsOrNone();
    if (!looksLikeTotals(cells)) {
      return false;
    }
    var sums = new HashMap<List<Object>, BigDecimal>();
    var addends = new int[cells.size()];
    boolean gap = false;
    try (Table.Cursor above = table.rows()) {
      for (TableRow row; (row = above.next()) != null && row.line() < last.line(); ) {
        List<Cell> others = row.cellsOrNone();
        for (int i = 0; i < Math.min(others.size(), cells.size()); i++) {
          gap |= cells.get(i).isBlank() && !others.get(i).isBlank();
          Map<DecimalMark, BigDecimal> numbers = readings(others.get(i));
          addends[i] += numbers.values().stream().anyMatch(it -> it.signum() != 0) ? 1 : 0;
          for (var number : numbers.entrySet()) {
            sums.merge(List.of(i, number.getKey()), number.getValue(), BigDecimal::add);
          }
        }
      }
    }
    int mostAddends = 0;
    boolean allAreSums = true;
    boolean hasAName = false;
    for (int i = 0; i < cells.size(); i++) {
      hasAName |=
          i < keys.size()
              && !cells.get(i).isBlank()
              && CaseHeading.of(keys.get(i)).key().equals(CaseHeading.NAME);
      Map<DecimalMark, BigDecimal> numbers = readings(cells.get(i));
      boolean isASum = false;
      for (var number : numbers.entrySet()) {
        BigDecimal sum = sums.get(List.<Object>of(i, number.getKey()));
        isASum |= sum != null && sum.subtract(number.getValue()).abs().doubleValue() < 1e-6;
      }
      allAreSums &= isASum || numbers.isEmpty();
      mostAddends = Math.max(mostAddends, isASum ? addends[i] : 0);
    }
    return allAreSums ? mostAddends > 0 && (gap || !hasAName) : mostAddends > 1 && gap;
  }

  private static Map<DecimalMark, BigDecimal> readings(Cell cell) {
    var numbers = new EnumMap<DecimalMark, BigDecimal>(DecimalMark.class);
    for (DecimalMark mark : DecimalMark.values()) {
      BigDecimal number =
          cell instanceof Cell.Quantity quantity
              ? quantity.decimal()
              : mark.read(NumberUnit.of(CellReader.strip(cell.text())).number());
      if (number != null && Math.abs((long) number.scale()) < 100) {
        numbers.put(mark, number);
      }
    }
    return numbers;
  }

  @Override
  public void close() throws IOException {
    rows.close();
  }
}
