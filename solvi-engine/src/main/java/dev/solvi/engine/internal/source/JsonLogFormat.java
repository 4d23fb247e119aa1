package dev.solvi.engine.internal.source;

import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.engine.internal.subject.SubjectSchema;
import java.io.IOException;
import java.nio.file.Path;

/** JSON Lines as an application logs it, perhaps rotated. */
public final class JsonLogFormat implements BaselineFormat {
  @Override
  public boolean reads(String fileName) {
    return fileName.matches(".*\\.(jsonl|ndjson|json|log)([.-][\\d-]+)?");
  }

  @Override
  public RowSource open(Path file, SourceSpec settings, SubjectSchema schema, boolean needsAnswers)
      throws IOException {
    return new JsonLog(file, settings, needsAnswers, !schema.collaborators().isEmpty());
  }
}
