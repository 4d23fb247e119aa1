package dev.solvi.engine.internal.source.csv;

import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.engine.internal.source.BaselineFormat;
import dev.solvi.engine.internal.source.EncodingSetting;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.source.RowSource;
import dev.solvi.engine.internal.source.table.BaselineTables;
import dev.solvi.engine.internal.subject.SubjectSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** An export whose columns are named like a subject's inputs and questions. */
public final class CsvBaselineFormat implements BaselineFormat {
  @Override
  public boolean reads(String fileName) {
    return fileName.endsWith(".csv") || fileName.endsWith(".tsv");
  }

  @Override
  public RowSource open(Path file, SourceSpec settings, SubjectSchema schema, boolean needsAnswers)
      throws IOException {
    var tables = new BaselineTables(settings, schema, needsAnswers);
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw new RowException("CSV is read more than once, so it must be in a regular file");
    }
    CsvHeader header =
        CsvHeaderSearch.find(file, EncodingSetting.charset(settings.encoding()), tables.criteria());
    header.row().requireDecoded();
    return tables.open(List.of(header.asAnExport()), List.of());
  }
}
