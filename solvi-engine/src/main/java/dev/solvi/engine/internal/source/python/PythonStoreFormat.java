package dev.solvi.engine.internal.source.python;

import dev.solvi.engine.internal.files.FileFormats;
import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.engine.internal.source.BaselineFormat;
import dev.solvi.engine.internal.source.RowSource;
import dev.solvi.engine.internal.subject.SubjectSchema;
import java.io.IOException;
import java.nio.file.Path;

/** A store of the Python solvi. It names no system, so it is read as one subject's log is. */
public final class PythonStoreFormat implements BaselineFormat {
  @Override
  public boolean reads(String fileName) {
    return FileFormats.isAPythonStore(fileName);
  }

  @Override
  public RowSource open(Path file, SourceSpec settings, SubjectSchema schema, boolean needsAnswers)
      throws IOException {
    boolean sqlite = FileFormats.of(file).equals(FileFormats.PYTHON_SQLITE_STORE);
    PythonRecords records =
        sqlite ? new PythonRecords.InSqlite(file) : new PythonRecords.InLines(file);
    try {
      return new PythonStore(
          file, records, sqlite ? "record" : "line", schema.externalFacts().keySet());
    } catch (IOException | RuntimeException e) {
      records.close();
      throw e;
    }
  }
}
