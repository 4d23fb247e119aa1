package dev.solvi.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.solvi.engine.internal.files.StoreSignature;
import dev.solvi.engine.internal.protocol.SourceSpec;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;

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

  private static final byte[] SQLITE_HEADER = "SQLite format 3".getBytes(UTF_8);

  /** Goes by the first bytes of an existing SQLite file, and otherwise by the name. */
  static LocationFormat of(String location) throws IOException {
    if (SourceSpec.isUrl(location)) {
      return POSTGRESQL;
    }
    Path file = Path.of(location);
    if (Files.isRegularFile(file)) {
      try (InputStream in = Files.newInputStream(file)) {
        if (Arrays.equals(in.readNBytes(SQLITE_HEADER.length), SQLITE_HEADER)) {
          return SQLITE;
        }
      }
    }
    String name =
        String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "");
    if (name.matches(".*\\.(csv|tsv)")) {
      return CSV;
    } else if (name.matches(".*\\.(xls[xmb]?|ods)")) {
      return WORKBOOK;
    } else if (name.endsWith(".parquet")) {
      return PARQUET;
    }
    return name.matches(".*\\.(jsonl|ndjson|json|log)([.-][\\d-]+)?") ? JSON_LINES : SQLITE;
  }

  /** Whether the location is a store rather than a log or an export. */
  static boolean isStore(String location) throws IOException {
    return switch (of(location)) {
      case POSTGRESQL, SQLITE -> true;
      case CSV, WORKBOOK, PARQUET -> false;
      case JSON_LINES -> StoreSignature.isIn(Path.of(location));
    };
  }
}
