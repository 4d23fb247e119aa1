package dev.solvi.engine.internal.source.parquet;

import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.engine.internal.source.BaselineFormat;
import dev.solvi.engine.internal.source.IsolatedLibrary;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.source.RowSource;
import dev.solvi.engine.internal.source.table.BaselineTables;
import dev.solvi.engine.internal.source.table.Table;
import dev.solvi.engine.internal.subject.SubjectSchema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A Parquet file whose columns are named like a subject's inputs and questions. */
public final class ParquetBaselineFormat implements BaselineFormat {
  /** Is implemented by {@code solvi-parquet}. */
  public interface Reader {
    /**
     * Returns a table with a column for each field, and a dotted one for each member of a struct.
     *
     * @throws RowException if the file cannot be read
     */
    Table tableOf(Path file) throws IOException;
  }

  @Override
  public boolean reads(String fileName) {
    return fileName.endsWith(".parquet");
  }

  @Override
  public RowSource open(Path file, SourceSpec settings, SubjectSchema schema, boolean needsAnswers)
      throws IOException {
    var baseline = new BaselineTables(settings, schema, needsAnswers);
    Table table =
        IsolatedLibrary.reader("parquet", "dev.solvi.parquet.internal.ParquetTables", Reader.class)
            .tableOf(file);
    if (table.names().stream().noneMatch(baseline.criteria()::isRequiredKind)) {
      throw new RowException("no column names any input; " + baseline.criteria().wanted());
    }
    return baseline.open(List.of(table), List.of());
  }
}
