package dev.solvi.engine.internal.corpus;

import dev.solvi.engine.internal.source.casefile.CaseFileException;
import dev.solvi.engine.internal.source.casefile.CorpusHeader;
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
    List<CorpusEntry> perturbations,
    int rows,
    long endOfRows,
    CorpusEntry.Span fields) {

  /** Takes one row after another. */
  interface Visitor {
    void visit(CorpusEntry row) throws CaseFileException, IOException;
  }

  static CorpusFile survey(Path file) throws CaseFileException, IOException {
    return CorpusReader.read(file, null);
  }

  void forEachRow(Visitor visitor) throws CaseFileException, IOException {
    CorpusReader.read(file, visitor);
  }
}
