package dev.solvi.engine.internal.source.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.engine.internal.source.BaselineFormat;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.source.RowSource;
import dev.solvi.engine.internal.source.table.BaselineTables;
import dev.solvi.engine.internal.subject.SubjectSchema;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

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
    CsvHeader header = CsvHeaderSearch.find(file, charset(settings.encoding()), tables.criteria());
    header.row().requireDecoded();
    return tables.open(List.of(header), List.of());
  }

  /** Returns the charset that {@code solvi.encoding} names; UTF-8 if it is not set. */
  static Charset charset(@Nullable String encoding) {
    try {
      return encoding == null || encoding.isBlank() ? UTF_8 : Charset.forName(encoding.strip());
    } catch (IllegalArgumentException e) {
      throw new RowException(
          "solvi.encoding must name an encoding such as windows-1252, not \"" + encoding + "\"");
    }
  }
}
