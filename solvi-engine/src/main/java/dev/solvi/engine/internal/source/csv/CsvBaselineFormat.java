package dev.solvi.engine.internal.source.csv;

import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.engine.internal.source.BaselineFormat;
import dev.solvi.engine.internal.source.RowSource;
import dev.solvi.engine.internal.subject.SubjectSchema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** An export whose columns are named like a subject's inputs and questions. */
public final class CsvBaselineFormat implements BaselineFormat {
  @Override
  public boolean reads(String fileName) {
    return fileName.endsWith(".csv") || fileName.endsWith(".tsv");
  }

  @Override
  public RowSource open(Path file, SourceSpec settings, SubjectSchema schema, boolean needsAnswers)
      throws IOException {
    var inputs = new LinkedHashMap<>(schema.inputs());
    inputs.putAll(schema.externalFacts());
    return CsvRows.open(
        file,
        inputs,
        needsAnswers ? schema.questions() : Map.of(),
        new CollaboratorColumns(schema.collaborators()),
        new CsvRows.Settings(
            settings.decimal(), settings.dateOrder(), settings.timeColumn(), settings.encoding()));
  }
}
