package dev.solvi.launcher;

import dev.solvi.engine.internal.files.BaselineFiles;
import dev.solvi.engine.internal.files.FileFormats;
import dev.solvi.engine.internal.files.FileGlob;
import dev.solvi.engine.internal.protocol.SourceSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Set;

/**
 * The format of a store or a file of decisions, as far as the choice of libraries depends on it.
 */
enum LocationFormat {
  POSTGRESQL,
  SQLITE,
  JSON_LINES,
  CSV,
  WORKBOOK,
  PARQUET;

  /** Returns those of a location's files. A store that is yet to be written goes by its name. */
  static Set<LocationFormat> allIn(String location) throws IOException {
    if (SourceSpec.isUrl(location)) {
      return SourceSpec.isOnHadoop(location) ? Set.of() : Set.of(POSTGRESQL);
    }
    var formats = EnumSet.noneOf(LocationFormat.class);
    try {
      BaselineFiles found = BaselineFiles.at(location);
      if (found.isSingle() && found.files().isEmpty()) {
        formats.add(of(FileFormats.of(Path.of(location))));
      }
      found.files().stream()
          .filter(file -> found.isSingle() || !file.isEmpty())
          .forEach(file -> formats.add(of(file.format())));
    } catch (BaselineFiles.Unlistable reportedByTheFork) {
      // It needs no library for that.
    }
    return formats;
  }

  /** Whether this machine has files at a path or a glob. */
  static boolean hasFiles(String location) throws IOException {
    try {
      return !BaselineFiles.at(location).files().isEmpty();
    } catch (BaselineFiles.Unlistable reportedByTheFork) {
      return false;
    }
  }

  /** Takes a name that {@link FileFormats} has given. */
  private static LocationFormat of(String name) {
    if (name.matches(".*\\.(csv|tsv)")) {
      return CSV;
    } else if (name.matches(".*\\.(xls[xmb]?|ods)")) {
      return WORKBOOK;
    } else if (name.endsWith(".parquet")) {
      return PARQUET;
    }
    boolean lines =
        name.equals(FileFormats.LINES_STORE) || name.equals(FileFormats.PYTHON_LINES_STORE);
    return lines || FileFormats.isALog(name) ? JSON_LINES : SQLITE;
  }

  /** Whether the location is a store whose decisions name their systems. */
  static boolean isStore(String location) throws IOException {
    if (SourceSpec.isUrl(location)) {
      return !SourceSpec.isOnHadoop(location);
    } else if (FileGlob.in(location) != null || Files.isDirectory(Path.of(location))) {
      return false;
    }
    String name = FileFormats.of(Path.of(location));
    return FileFormats.isAStore(name)
        || (of(name) == SQLITE && !FileFormats.isAPythonStore(name) && !name.endsWith(".zip"));
  }
}
