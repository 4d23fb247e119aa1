package dev.solvi.engine.internal.source;

import dev.solvi.engine.internal.files.BaselineFile;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.engine.internal.subject.SubjectSchema;
import java.io.EOFException;
import java.io.IOException;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * One file of a baseline with its format. It needs no other to be read, on whatever thread.
 *
 * @param name what its rows' places call it; null if it is the only one
 * @param fullName what errors about the whole file call it
 */
public record BaselinePart(
    BaselineFile file,
    BaselineFormat format,
    SourceSpec spec,
    @Nullable String name,
    String fullName) {

  /** Opens it as one system's decisions, or as its inputs alone. */
  public Baseline open(String system, SubjectSchema schema, boolean needsAnswers)
      throws IOException {
    return open(system, schema, needsAnswers, new UnusedColumns());
  }

  FileBaseline open(String system, SubjectSchema schema, boolean needsAnswers, UnusedColumns unused)
      throws IOException {
    if (name != null && file.wasReplaced()) {
      throw new GoalException(
          fullName + " was rotated or removed while the baseline was read; use a copy");
    }
    BaselineFile.Opened opened = unpacked();
    RowSource rows = null;
    try {
      rows = format.open(opened.path(), spec, schema, needsAnswers);
      return new FileBaseline(this, opened, rows, system, schema, unused);
    } catch (RowException e) {
      throw new GoalException(fullName + ": " + e.getMessage());
    } catch (EOFException | ZipException e) {
      throw new GoalException(fullName + ": the gzip data is cut off or damaged");
    } finally {
      if (rows == null) {
        opened.close();
      }
    }
  }

  private BaselineFile.Opened unpacked() throws IOException {
    try {
      return file.open();
    } catch (EOFException | ZipException e) {
      throw new GoalException(
          fullName + ": the zip archive is damaged, or the file is too large for one; unpack it");
    }
  }
}
