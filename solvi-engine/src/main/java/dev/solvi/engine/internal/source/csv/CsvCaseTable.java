package dev.solvi.engine.internal.source.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.solvi.engine.internal.source.EncodingSetting;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.source.table.CaseHeading;
import dev.solvi.engine.internal.source.table.MissingSettingException;
import dev.solvi.engine.internal.source.table.NoHeaderException;
import dev.solvi.engine.internal.source.table.TablePreamble;
import dev.solvi.internal.text.TextFiles;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * What a case file in CSV says above its cases, which can be read without knowing the subject.
 * Faults of the whole file are {@link RowException}s.
 */
record CsvCaseTable(CsvHeader header, TablePreamble preamble) {
  /**
   * Finds the header and what stands above it. A {@code solvi.encoding} row is ASCII, so it can be
   * read before the encoding is known.
   */
  static CsvCaseTable of(Path file) throws IOException {
    CsvCaseTable table = read(file, UTF_8);
    Charset declared = EncodingSetting.charset(table.preamble.value("encoding"));
    try {
      table = declared.equals(UTF_8) ? table : read(file, declared);
    } catch (NoHeaderException e) {
      throw new RowException("the file is not in " + declared + ", which solvi.encoding names");
    }
    for (TablePreamble.Setting setting : table.preamble.settings()) {
      if ((setting.key() + setting.value()).indexOf(TextFiles.UNDECODABLE) >= 0) {
        throw new MissingSettingException(
            setting.line(), setting.line(), CsvRecord.WRONG_ENCODING, "");
      }
    }
    return table;
  }

  private static CsvCaseTable read(Path file, Charset charset) throws IOException {
    CsvHeader header = CsvHeaderSearch.find(file, charset, CaseHeading.CRITERIA);
    var titles = new ArrayList<TablePreamble.Title>();
    try (var tokenizer = new CsvTokenizer(file, charset, header.dialect())) {
      for (CsvRecord row = tokenizer.next();
          row != null && row.lastLine() < header.headerLine();
          row = tokenizer.next()) {
        boolean notCsv =
            row.syntaxError() != null && !row.text().contains("solvi."); // as a title may be
        titles.add(
            new TablePreamble.Title(
                (int) row.line(), notCsv ? List.of() : row.cellsEvenIfUndecoded()));
      }
    }
    String separator = String.valueOf(header.dialect().separator());
    return new CsvCaseTable(header, TablePreamble.of(titles, separator, header.headerLine()));
  }

  /** Whether it has a setting or an {@code expected.} column, which other tools' files lack. */
  boolean hasSolviMarkers() {
    return !preamble.settings().isEmpty()
        || header.names().stream().anyMatch(CaseHeading::expectsByName);
  }
}
