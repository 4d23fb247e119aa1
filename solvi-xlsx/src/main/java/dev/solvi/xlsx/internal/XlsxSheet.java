package dev.solvi.xlsx.internal;

import static java.util.Objects.requireNonNullElse;

import dev.solvi.engine.internal.source.table.Cell;
import dev.solvi.engine.internal.source.workbook.Sheet;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.jspecify.annotations.Nullable;

/** Streams a sheet's rows through fastexcel. Of the workbook, only the texts are held in memory. */
record XlsxSheet(Path file, WorkbookSurvey workbook, SheetSurvey survey) implements Sheet {
  private static final Pattern ERROR = Pattern.compile("#(N/A|GETTING_DATA|[A-Z/0]+[!?])|Err:\\d+");
  private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");
  private static final Cell NO_RESULT =
      new Cell.Unreadable(
          "",
          "is a formula whose result was not saved; open the workbook in a spreadsheet, recalculate it, and save it");

  @Override
  public String name() {
    return survey.name();
  }

  @Override
  public List<Merge> merges() {
    return survey.merges();
  }

  @Override
  public Lines lines() {
    try {
      return new OpenLines(
          new ReadableWorkbook(file.toFile(), new ReadingOptions(workbook.hasStyles(), true)));
    } catch (IOException | RuntimeException e) {
      throw XlsxReader.damaged(e);
    }
  }

  private final class OpenLines implements Lines {
    private final ReadableWorkbook open;
    private final Map<Integer, CellFormat> formats = new HashMap<>();
    private @Nullable Iterator<Row> rows;
    private int place;

    OpenLines(ReadableWorkbook open) {
      this.open = open;
    }

    @Override
    @SuppressWarnings("StreamResourceLeak") // the stream's part is closed with the workbook
    public @Nullable Line next() {
      try {
        if (rows == null) {
          rows = open.getSheet(survey.index()).orElseThrow().openStream().iterator();
        }
        while (rows.hasNext()) {
          int number = survey.rowNumber(place++);
          List<Cell> cells = cellsOf(rows.next(), number);
          if (!cells.isEmpty()) {
            return new Line(number, cells);
          }
        }
        return null;
      } catch (IOException | RuntimeException e) {
        throw XlsxReader.damaged(e);
      }
    }

    private List<Cell> cellsOf(Row row, int number) {
      var cells = new ArrayList<Cell>();
      int width = 0;
      for (var cell : row) {
        cells.add(
            cell == null
                ? Cell.Written.EMPTY
                : survey.lacksAResult(number, cells.size()) ? NO_RESULT : read(cell));
        width = cells.get(cells.size() - 1).isBlank() ? width : cells.size();
      }
      return cells.subList(0, width);
    }

    private Cell read(org.dhatim.fastexcel.reader.Cell cell) {
      Object value = cell.getValue();
      if (cell.getType() == CellType.ERROR
          || (cell.getType() == CellType.FORMULA
              && value instanceof String text
              && ERROR.matcher(text).matches())) {
        return new Cell.Unreadable(
            requireNonNullElse(cell.getRawValue(), ""), "shows an error, and has no value");
      } else if (value instanceof BigDecimal number) {
        return formats
            .computeIfAbsent(
                requireNonNullElse(cell.getDataFormatId(), 0),
                id -> CellFormat.of(id, workbook.formats().get(id)))
            .cell(number.doubleValue(), open.isDate1904());
      } else if (value instanceof Boolean yes) {
        return new Cell.Written(yes ? "TRUE" : "FALSE");
      }
      return value instanceof String text ? new Cell.Label(unescaped(text)) : Cell.Written.EMPTY;
    }

    @Override
    public void close() throws IOException {
      open.close();
    }
  }

  /** Restores the characters that XML cannot hold, such as the carriage return {@code _x000D_}. */
  private static String unescaped(String text) {
    return !text.contains("_x")
        ? text
        : ESCAPE
            .matcher(text)
            .replaceAll(
                it ->
                    Matcher.quoteReplacement(
                        Character.toString(Integer.parseInt(it.group(1), 16))));
  }
}
