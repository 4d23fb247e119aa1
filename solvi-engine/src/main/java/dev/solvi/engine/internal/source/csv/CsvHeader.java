package dev.solvi.engine.internal.source.csv;

import dev.solvi.engine.internal.source.table.Table;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;

/**
 * A CSV file as a table: the row that names the columns, and what it shows about the file.
 *
 * @param names the names without padding, one for each cell
 */
record CsvHeader(Path file, Charset charset, CsvDialect dialect, CsvRecord row, List<String> names)
    implements Table {

  @Override
  public long headerLine() {
    return row.lastLine();
  }

  @Override
  public String unit() {
    return "line";
  }

  @Override
  public boolean isSeparatedByCommas() {
    return dialect.separator() == ',';
  }

  @Override
  public CsvTokenizer rows() throws IOException {
    row.requireDecoded();
    var tokenizer = new CsvTokenizer(file, charset, dialect);
    try {
      CsvRecord skipped = tokenizer.next();
      while (skipped != null && skipped.lastLine() < headerLine()) {
        skipped = tokenizer.next();
      }
      return tokenizer;
    } catch (IOException | RuntimeException e) {
      tokenizer.close();
      throw e;
    }
  }
}
