package dev.solvi.engine.internal.source.casefile;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;

/** A kind of case file. Implementations are found by {@link ServiceLoader}, solvi's own too. */
public interface CaseFormat {
  /** Returns the ends of its files' names in lower case; the first is looked for in folders. */
  List<String> extensions();

  /**
   * Checks a file and reads its header, holding no case in memory and loading none of the user's
   * classes. Returns nothing if the file is another tool's.
   */
  Optional<CaseFileHeader> scan(Path file) throws IOException, CaseFileException;

  /** Opens a file that has passed its scan. */
  CaseSource open(Path file, CaseReader.Typing typing) throws IOException, CaseFileException;

  /**
   * Replaces expected answers, whole or not at all, and leaves every other byte as it was.
   *
   * @param answers by the case's index and the key as written
   */
  default void rewrite(Path file, Map<Integer, Map<String, JsonNode>> answers) throws IOException {
    throw new UnwritableFormatException("solvi cannot write its format");
  }

  /** Says how a file is to name its subject. */
  default String howToName(Path file, String key, String value) {
    return "give it \"%s\": \"%s\"".formatted(key, value);
  }
}
