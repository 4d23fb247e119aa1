package dev.solvi.engine.internal.source;

import dev.solvi.engine.internal.files.FileFormats;
import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.engine.internal.subject.SubjectSchema;
import java.io.IOException;
import java.nio.file.Path;

/**
 * A kind of file that holds decisions or inputs, one to a row. Implementations are found by {@link
 * ServiceLoader}, solvi's own too. Stores are no such format, as they name their own systems.
 */
public interface BaselineFormat {
  /** Whether a file is of this format, by the name that {@link FileFormats} gives it. */
  boolean reads(String fileName);

  /**
   * Opens a file of one subject's decisions.
   *
   * @param needsAnswers false if only the inputs are wanted, and the rows may have no answers
   * @throws RowException if a setting or the whole file is at fault
   */
  RowSource open(Path file, SourceSpec settings, SubjectSchema schema, boolean needsAnswers)
      throws IOException;
}
