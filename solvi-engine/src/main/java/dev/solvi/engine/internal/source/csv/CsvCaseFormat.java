package dev.solvi.engine.internal.source.csv;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.source.casefile.CaseFileException;
import dev.solvi.engine.internal.source.casefile.CaseFileHeader;
import dev.solvi.engine.internal.source.casefile.CaseFormat;
import dev.solvi.engine.internal.source.casefile.CaseReader;
import dev.solvi.engine.internal.source.casefile.CaseSource;
import dev.solvi.engine.internal.source.table.NoHeaderException;
import dev.solvi.engine.internal.source.table.TableCases;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Case files in CSV: a row for each case, and the header's keys in rows above. */
public final class CsvCaseFormat implements CaseFormat {

  @Override
  public List<String> extensions() {
    return List.of("csv", "tsv");
  }

  @Override
  public CaseSource open(Path file, CaseReader.Typing typing)
      throws IOException, CaseFileException {
    try {
      CsvCaseTable table = CsvCaseTable.of(file);
      return new TableCases(List.of(table.header()), table.preamble(), typing);
    } catch (RowException e) {
      throw TableCases.fault(e, 1);
    }
  }

  @Override
  public void rewrite(Path file, Map<Integer, Map<String, JsonNode>> answers) throws IOException {
    try {
      CellRewriter.rewrite(file, answers);
    } catch (RowException e) {
      throw new IOException(file + " was left as it is: " + e.getMessage(), e);
    }
  }

  @Override
  public String howToName(Path file, String key, String value) {
    return "put the row \"solvi.%s: %s\" above the header".formatted(key, value);
  }

  @Override
  public Optional<CaseFileHeader> scan(Path file) throws IOException, CaseFileException {

    // Only the bare name is one that other tools use.
    boolean bareName = String.valueOf(file.getFileName()).equalsIgnoreCase("cases.csv");
    try {
      CsvCaseTable table = CsvCaseTable.of(file);
      if (bareName && !table.hasSolviMarkers()) {
        return Optional.empty();
      }
      CaseFileHeader header = table.preamble().header();
      try (CsvTokenizer rows = table.header().rows()) {
        if (rows.next() == null) {
          throw new CaseFileException((int) table.header().headerLine(), "the file has no cases");
        }
      }
      return Optional.of(header);
    } catch (RowException e) {
      if (bareName && e instanceof NoHeaderException) {
        return Optional.empty();
      }
      throw TableCases.fault(e, 1);
    }
  }
}
