package dev.solvi.engine.internal.source.workbook;

import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.source.table.Cell;
import dev.solvi.engine.internal.source.table.HeaderCandidate;
import dev.solvi.engine.internal.source.table.HeaderCriteria;
import dev.solvi.engine.internal.source.table.RowsAboveTheHeader;
import dev.solvi.engine.internal.source.table.TablePreamble;
import dev.solvi.internal.json.Names;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The first rows of a sheet, in which its header and titles are looked for. */
final class SheetHead {
  /** A row with the text that each cell shows. */
  private record Row(Sheet.Line line, List<String> shown) {
    int number() {
      return line.number();
    }

    String shown(int column) {
      return column < shown.size() ? shown.get(column) : "";
    }
  }

  private static final int MAX_CAPTIONS = 4;

  private final Sheet sheet;
  private final List<Row> rows;
  private final List<Sheet.Merge> merges;

  private SheetHead(Sheet sheet, List<Row> rows) {
    this.sheet = sheet;
    this.rows = rows;
    int last = rows.isEmpty() ? 0 : rows.get(rows.size() - 1).number();
    this.merges = sheet.merges().stream().takeWhile(merge -> merge.firstRow() <= last).toList();
  }

  static SheetHead of(Sheet sheet) throws IOException {
    var rows = new ArrayList<Row>();
    var merged = new MergedCells(sheet.merges());
    // A caption may be merged over more columns than its row has cells.
    int width = sheet.merges().stream().mapToInt(merge -> merge.lastColumn() + 1).max().orElse(0);
    try (Sheet.Lines lines = sheet.lines()) {
      for (Sheet.Line line; rows.size() < HeaderCandidate.ROWS && (line = lines.next()) != null; ) {
        width = Math.max(width, line.cells().size());
        rows.add(new Row(line, Cell.texts(merged.of(line, width))));
      }
    }
    return new SheetHead(sheet, rows);
  }

  String name() {
    return sheet.name();
  }

  boolean isEmpty() {
    return rows.isEmpty();
  }

  /** Returns the sheet as a table, or null if none of these rows is such a header. */
  @Nullable SheetTable table(HeaderCriteria criteria) {
    HeaderCandidate<Integer> best = HeaderCandidate.best(candidates(criteria), criteria);
    return best == null
        ? null
        : new SheetTable(
            sheet,
            rows.get(best.row()).number(),
            best.names(),
            names(best.row()),
            captions(best.row()));
  }

  /** Throws a {@link RowException} if its table would lose rows that stand above the header. */
  void requireNoDataAboveTheHeader(HeaderCriteria criteria) {
    List<HeaderCandidate<Integer>> candidates = candidates(criteria);
    HeaderCandidate<Integer> best = HeaderCandidate.best(candidates, criteria);
    try {
      if (best != null) {
        RowsAboveTheHeader.requireTitles(candidates, best, index -> rows.get(index).number());
      }
    } catch (RowException e) {
      throw new RowException(
          "sheet \"%s\", row %d: %s".formatted(name(), e.line().orElseThrow(), e.reason()));
    }
  }

  private List<HeaderCandidate<Integer>> candidates(HeaderCriteria criteria) {
    var candidates = new ArrayList<HeaderCandidate<Integer>>();
    for (int i = 0; i < rows.size(); i++) {
      if (!captionsTheNext(i)) {
        List<String> names = SheetTable.captioned(names(i), captions(i), criteria::under);
        candidates.add(new HeaderCandidate<>(i, names, criteria));
      }
    }
    return candidates;
  }

  /** Returns the rows above a header and its captions; all rows if there is none. */
  List<TablePreamble.Title> titles(@Nullable SheetTable table) {
    int end = 0;
    while (end < rows.size() && (table == null || rows.get(end).number() < table.headerLine())) {
      end++;
    }
    while (table != null && end > 0 && captionsTheNext(end - 1) && !isATitle(end - 1)) {
      end--;
    }
    return rows.subList(0, end).stream()
        .map(row -> new TablePreamble.Title(row.number(), Cell.texts(row.line().cells())))
        .toList();
  }

  /** Returns the number of a row that has most of these names, if there is one. */
  OptionalInt rowWithMostOf(List<String> names) {
    Set<String> keys =
        names.stream().filter(name -> !name.isEmpty()).map(Names::key).collect(Collectors.toSet());
    return rows.stream()
        .filter(
            row ->
                row.shown().stream().map(Names::key).filter(keys::contains).distinct().count()
                    >= Math.max(2, keys.size() / 2 + 1))
        .mapToInt(Row::number)
        .findFirst();
  }

  /** A name that is merged over several columns names the first. */
  private List<String> names(int index) {
    Row row = rows.get(index);
    var names = new ArrayList<>(row.shown());
    for (Sheet.Merge merge : mergesIn(row)) {
      for (int i = merge.firstColumn() + 1; i <= merge.lastColumn() && i < names.size(); i++) {
        names.set(i, "");
      }
    }
    return names;
  }

  /** Returns for each column the captions above a row, the nearest first. */
  private List<List<String>> captions(int index) {
    List<String> names = rows.get(index).shown();
    var captions = new ArrayList<List<String>>();
    names.forEach(name -> captions.add(new ArrayList<>()));
    if (!names.stream().allMatch(HeaderCandidate::couldBeName)) {
      return captions;
    }
    for (int i = index - 1;
        i >= Math.max(0, index - MAX_CAPTIONS) && captionsTheNext(i) && !isATitle(i);
        i--) {
      Row row = rows.get(i);
      List<Sheet.Merge> downwards =
          mergesIn(row).stream().filter(merge -> merge.lastRow() > row.number()).toList();
      for (int column = 0; column < names.size(); column++) {
        int at = column;
        if (!row.shown(at).isEmpty()
            && downwards.stream().noneMatch(merge -> merge.covers(row.number(), at))) {
          captions.get(at).add(row.shown(at));
        }
      }
    }
    return captions;
  }

  /** Whether one of a row's cells is merged over several of the next row's, or into that row. */
  private boolean captionsTheNext(int index) {
    Row row = rows.get(index);
    if (index + 1 == rows.size() || rows.get(index + 1).number() != row.number() + 1) {
      return false;
    }
    Row next = rows.get(index + 1);
    return next.shown().stream().allMatch(HeaderCandidate::couldBeName)
        && mergesIn(row).stream()
            .anyMatch(
                merge ->
                    merge.lastRow() > row.number()
                        || IntStream.rangeClosed(
                                    merge.firstColumn(),
                                    Math.min(merge.lastColumn(), next.shown().size()))
                                .mapToObj(next::shown)
                                .filter(name -> !name.isEmpty())
                                .distinct()
                                .count()
                            > 1);
  }

  /** Whether a row says one thing of all the next row's columns, or is a setting. */
  private boolean isATitle(int index) {
    List<String> next = rows.get(index + 1).shown();
    Row row = rows.get(index);
    return row.shown().stream().anyMatch(text -> text.contains("solvi."))
        || IntStream.range(0, next.size())
                .filter(i -> !next.get(i).isEmpty())
                .mapToObj(row::shown)
                .distinct()
                .count()
            == 1;
  }

  private List<Sheet.Merge> mergesIn(Row row) {
    return merges.stream()
        .filter(merge -> merge.covers(row.number(), merge.firstColumn()))
        .toList();
  }
}
