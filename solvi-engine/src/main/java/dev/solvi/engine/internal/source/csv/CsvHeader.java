package dev.solvi.engine.internal.source.csv;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;

/**
 * The row that names the columns, and what it shows about the file.
 *
 * @param names the names without padding, one for each cell
 */
record CsvHeader(
    Path file, Charset charset, CsvDialect dialect, CsvRecord row, List<String> names) {

  /** Returns the line after which the data starts. */
  long lastLine() {
    return row.lastLine();
  }

  /** Returns the number of columns, not counting unnamed ones at the end. */
  int width() {
    return CsvRecord.width(names);
  }

  /** Opens the rows below the header. */
  CsvTokenizer data() throws IOException {
    var tokenizer = new CsvTokenizer(file, charset, dialect);
    try {
      CsvRecord skipped = tokenizer.next();
      while (skipped != null && skipped.lastLine() < lastLine()) {
        skipped = tokenizer.next();
      }
      return tokenizer;
    } catch (IOException | RuntimeException e) {
      tokenizer.close();
      throw e;
    }
  }
}
