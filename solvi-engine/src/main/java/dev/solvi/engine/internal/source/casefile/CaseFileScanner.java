package dev.solvi.engine.internal.source.casefile;

import dev.solvi.internal.json.JsonException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.ServiceLoader;

/** Picks a case file's format, and has it make the first pass. */
public final class CaseFileScanner {
  private static final List<CaseFormat> FORMATS =
      ServiceLoader.load(CaseFormat.class, CaseFormat.class.getClassLoader()).stream()
          .map(ServiceLoader.Provider::get)
          .toList();

  private CaseFileScanner() {}

  /** Returns the file's header, or nothing if the file is another tool's. */
  public static Optional<CaseFileHeader> of(Path file) throws CaseFileException {
    try {
      return formatOf(file).scan(file);
    } catch (IOException | JsonException e) {
      throw CaseFileException.of(e);
    }
  }

  /** Returns the extensions to look for in folders. */
  public static List<String> extensions() {
    return FORMATS.stream().map(format -> format.extensions().get(0)).toList();
  }

  /** Goes by the file's name. One that no format claims is taken for JSON. */
  public static CaseFormat formatOf(Path file) {
    String extension =
        String.valueOf(file.getFileName()).replaceFirst("(?s).*\\.", "").toLowerCase(Locale.ROOT);
    return FORMATS.stream()
        .filter(format -> format.extensions().contains(extension))
        .findFirst()
        .orElseGet(JsonCaseFormat::new);
  }
}
