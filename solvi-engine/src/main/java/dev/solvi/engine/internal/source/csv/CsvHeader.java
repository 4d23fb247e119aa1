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
 * @param isAnExport whether a program wrote it, so that its columns are regular
 */
record CsvHeader(
    Path file,
    Charset charset,
    CsvDialect dialect,
    CsvRecord row,
    List<String> names,
    boolean isAnExport)
    implements Table {
  CsvHeader(Path file, Charset charset, CsvDialect dialect, CsvRecord row, List<String> names) {
    this(file, charset, dialect, row, names, false);
  }

  CsvHeader asAnExport() {
    return new CsvHeader(file, charset, dialect, row, names, true);
  }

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
      if (isAnExport) {
        tokenizer.watchForACut();
      }
      return tokenizer;
    } catch (IOException | RuntimeException e) {
      tokenizer.close();
      throw e;
    }
  }
}
