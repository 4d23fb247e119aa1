package dev.solvi.engine.internal.corpus;

import dev.solvi.engine.internal.source.casefile.CaseFileException;
import dev.solvi.engine.internal.source.casefile.CorpusHeader;
import dev.solvi.engine.internal.source.json.JsonCursor;
import dev.solvi.engine.internal.source.json.JsonMembers;
import dev.solvi.internal.json.JsonException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * A corpus file whose syntax and header are in order. Its rows stay on disk.
 *
 * @param endOfRows the offset after the last row, or after the list's opening bracket
 * @param fields the value of that key, or else the empty place where the key would go
 */
record CorpusFile(
    Path file,
    CorpusHeader header,
    List<JsonMembers> perturbations,
    int rows,
    long endOfRows,
    JsonMembers.Span fields) {
  /** Takes one row after another. */
  interface Visitor {
    void visit(JsonMembers row) throws IOException;
  }

  /** Reads all but the rows, which are only counted. */
  static CorpusFile scan(Path file) throws CaseFileException {
    try (var json = new JsonCursor(file, "a row")) {
      return new CorpusReader(json, null).read(file);
    } catch (IOException | JsonException e) {
      throw CaseFileException.of(e);
    }
  }

  /**
   * Walks through the rows, with one in memory at a time. The visitor may throw a row's refusal.
   */
  void forEachRow(Visitor visitor) throws CaseFileException, IOException {
    try (var json = new JsonCursor(file, "a row")) {
      new CorpusReader(json, visitor).read(file);
    } catch (JsonException e) {
      throw CaseFileException.of(e);
    }
  }
}
