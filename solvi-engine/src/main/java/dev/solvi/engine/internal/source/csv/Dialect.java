package dev.solvi.engine.internal.source.csv;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.internal.text.TextFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** How the text of a row divides into cells. Thread-safe. */
final class Dialect {
  /** More than a spreadsheet holds, and few enough that a row of separators fits in memory. */
  private static final int MAX_CELLS = 20_000;

  private static final CsvFactory EXACT = new CsvFactory();
  private static final CsvFactory TRIMMING = new CsvFactory().enable(CsvParser.Feature.TRIM_SPACES);

  private final char separator;
  private final boolean padded;
  private final CsvSchema schema;

  /** In a padded dialect, spaces around a cell are layout rather than data. */
  Dialect(char separator, boolean padded) {
    this.separator = separator;
    this.padded = padded;
    this.schema = CsvSchema.emptySchema().withColumnSeparator(separator);
  }

  char separator() {
    return separator;
  }

  boolean padded() {
    return padded;
  }

  /** Returns the cells of a row, or throws its {@link RowException}. */
  List<String> cells(Records.Raw row) {
    if (row.flaw() != null) {
      throw row.fault(row.flaw(), "");
    } else if (row.text().indexOf(TextFiles.UNDECODABLE) >= 0) {
      throw row.fault("some bytes are not in the file's encoding; save it as UTF-8", "");
    }
    var cells = new ArrayList<String>();
    try (CsvParser parser = (padded ? TRIMMING : EXACT).createParser(row.text())) {
      parser.setSchema(schema);
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (token.isScalarValue()) {
          cells.add(parser.getText());
        }
        if (cells.size() > MAX_CELLS) {
          throw row.fault("more than " + MAX_CELLS + " cells, which is the limit", "");
        }
      }
    } catch (IOException e) {
      throw row.fault("text follows a closing quote; double each quote inside a cell", row.text());
    }
    return cells;
  }

  /** Returns the number of cells up to the last that is not blank. */
  static int extent(List<String> cells) {
    int extent = cells.size();
    while (extent > 0 && cells.get(extent - 1).isBlank()) {
      extent--;
    }
    return extent;
  }
}
