package dev.solvi.engine.internal.source.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.solvi.engine.internal.files.FileFormats;
import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.engine.internal.source.BaselineFormat;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.source.RowSource;
import dev.solvi.engine.internal.subject.SubjectSchema;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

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
        file, charset(settings.encoding()), LogShape.of(settings, schema, needsAnswers));
  }

  private static Charset charset(@Nullable String encoding) {
    try {
      return encoding == null || encoding.isBlank() ? UTF_8 : Charset.forName(encoding.strip());
    } catch (IllegalArgumentException e) {
      throw new RowException(
          "solvi.encoding must name an encoding such as windows-1252, not \"" + encoding + "\"");
    }
  }
}
