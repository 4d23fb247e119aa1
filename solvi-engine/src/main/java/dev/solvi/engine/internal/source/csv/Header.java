package dev.solvi.engine.internal.source.csv;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;

/**
 * The row that names the columns, and what it shows about the file.
 *
 * @param names the names without padding, one for each cell
 * @param lastLine the line after which the data starts
 */
record Header(Path file, Charset charset, Dialect dialect, List<String> names, long lastLine) {

  /** Returns the number of columns, not counting unnamed ones at the end. */
  int width() {
    return Dialect.extent(names);
  }

  /** Opens the rows below the header. */
  Records data() throws IOException {
    var records = new Records(file, charset, dialect);
    try {
      Records.Raw row = records.next();
      while (row != null && row.lastLine() < lastLine) {
        row = records.next();
      }
      return records;
    } catch (IOException | RuntimeException e) {
      records.close();
      throw e;
    }
  }
}
