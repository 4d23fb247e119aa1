package dev.solvi.engine.internal.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.solvi.engine.internal.files.StoreLines;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A store, log or export, and how to read it. Null leaves a setting at its default.
 *
 * @param location an absolute path, or a JDBC URL that may hold a password
 */
public record SourceSpec(
    String location,
    @Nullable String statePointer,
    @Nullable String answersPointer,
    @Nullable String timePointer,
    @Nullable String decimal,
    @Nullable String dateOrder,
    @Nullable String timeColumn) {

  /** How decisions are kept. */
  public enum Format {
    POSTGRESQL,
    SQLITE,
    /** A store or a log; only its lines tell which. */
    JSON_LINES,
    CSV
  }

  public static SourceSpec at(String location) {
    return new SourceSpec(location, null, null, null, null, null, null);
  }

  /** Returns a location's format, by the first bytes of an existing file and else by its name. */
  public static Format formatOf(String location) throws IOException {
    if (isUrl(location)) {
      return Format.POSTGRESQL;
    }
    Path file = Path.of(location);
    if (Files.isRegularFile(file)) {
      try (InputStream in = Files.newInputStream(file)) {
        if (Arrays.equals(in.readNBytes(15), "SQLite format 3".getBytes(UTF_8))) {
          return Format.SQLITE;
        }
      }
    }
    String name =
        String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "");
    if (name.matches(".*\\.(csv|tsv)")) {
      return Format.CSV;
    }
    return name.matches(".*\\.(jsonl|ndjson|json|log)([.-][\\d-]+)?")
        ? Format.JSON_LINES
        : Format.SQLITE;
  }

  /** Whether a location is a store, whose decisions name their systems, and no log or export. */
  public static boolean isStore(String location) throws IOException {
    return switch (formatOf(location)) {
      case POSTGRESQL, SQLITE -> true;
      case CSV -> false;
      case JSON_LINES ->
          Files.isRegularFile(Path.of(location)) && StoreLines.areIn(Path.of(location));
    };
  }

  /** Any scheme counts, since a URL that is taken for a path would show with its password. */
  public static boolean isUrl(String location) {
    return location.matches("(?is)jdbc:.*|[a-z][a-z\\d+.-]+://.*");
  }

  /** Leaves the location out, so that no message can show a password by accident. */
  @Override
  public String toString() {
    return "Feed";
  }
}
