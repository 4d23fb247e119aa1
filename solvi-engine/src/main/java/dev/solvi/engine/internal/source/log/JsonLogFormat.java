package dev.solvi.engine.internal.source.log;

import dev.solvi.engine.internal.files.FileFormats;
import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.engine.internal.source.BaselineFormat;
import dev.solvi.engine.internal.source.EncodingSetting;
import dev.solvi.engine.internal.source.RowSource;
import dev.solvi.engine.internal.subject.SubjectSchema;
import java.io.IOException;
import java.nio.file.Path;

/** Lines with JSON in them, as an application logs them. */
public final class JsonLogFormat implements BaselineFormat {
  @Override
  public boolean reads(String fileName) {
    return FileFormats.isALog(fileName);
  }

  @Override
  public RowSource open(Path file, SourceSpec settings, SubjectSchema schema, boolean needsAnswers)
      throws IOException {
    return new JsonLog(
        file,
        EncodingSetting.charset(settings.encoding()),
        LogShape.of(settings, schema, needsAnswers));
  }
}
