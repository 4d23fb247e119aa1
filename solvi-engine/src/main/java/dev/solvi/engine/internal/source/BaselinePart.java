package dev.solvi.engine.internal.source;

import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.files.BaselineFile;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.engine.internal.subject.SubjectSchema;
import java.io.EOFException;
import java.io.IOException;
import java.util.Set;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * One file of a baseline with its format. It needs no other to be read, on whatever thread.
 *
 * @param ordinal its place among the baseline's files, from 0
 * @param format null if it is empty
 * @param name what its rows' places call it; null if it is the only one
 * @param fullName what errors about the whole file call it
 */
record BaselinePart(
    int ordinal,
    BaselineFile file,
    @Nullable BaselineFormat format,
    SourceSpec spec,
    @Nullable String name,
    String fullName) {

  /** Opens it as one system's decisions, or as its inputs alone. */
  FileBaseline open(
      String system, SubjectSchema schema, boolean needsAnswers, Set<String> usedColumns)
      throws IOException {
    if (name != null && file.wasReplaced()) {
      throw new GoalException(
          fullName + " was rotated or removed while the baseline was read; use a copy");
    }
    BaselineFile.Opened opened = unpacked();
    RowSource rows = null;
    try {
      rows = requireNonNull(format).open(opened.path(), spec, schema, needsAnswers);
      return new FileBaseline(this, opened, rows, system, schema, usedColumns);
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

  FileReading unread() {
    return FileReading.unread(ordinal, String.valueOf(name), file.isEmpty());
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
