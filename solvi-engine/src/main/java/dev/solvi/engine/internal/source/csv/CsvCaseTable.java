package dev.solvi.engine.internal.source.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.solvi.engine.internal.source.RowException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;

/**
 * What a case file in CSV says above its cases, which can be read without knowing the subject.
 * Faults of the whole file are {@link RowException}s.
 */
record CsvCaseTable(CsvHeader header, CsvPreamble preamble) {
  /**
   * Finds the header and what stands above it. A {@code solvi.encoding} row is ASCII, so it can be
   * read before the encoding is known.
   */
  static CsvCaseTable of(Path file) throws IOException {
    CsvCaseTable table = read(file, UTF_8);
    Charset declared = table.preamble.charset();
    try {
      table = declared.equals(UTF_8) ? table : read(file, declared);
    } catch (NoHeaderException e) {
      throw new RowException("the file is not in " + declared + ", which solvi.encoding names");
    }
    table.preamble.requireDecoded();
    return table;
  }

  private static CsvCaseTable read(Path file, Charset charset) throws IOException {
    CsvHeader header = CsvHeaderSearch.find(file, charset, CsvCaseHeading.CRITERIA);
    return new CsvCaseTable(header, CsvPreamble.of(header));
  }

  /** Whether it has a setting or an {@code expected.} column, which other tools' files lack. */
  boolean hasSolviMarkers() {
    return !preamble.settings().isEmpty()
        || header.names().stream().anyMatch(CsvCaseHeading::expectsByName);
  }

  /** Returns the line at which the header ends. */
  int headerLine() {
    return (int) header.lastLine();
  }

  /** Opens the rows below the header. */
  CsvTokenizer rows() throws IOException {
    header.row().requireDecoded();
    return header.data();
  }
}
