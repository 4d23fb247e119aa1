package dev.solvi.engine.internal.source.python;

import dev.solvi.engine.internal.source.OtherLines;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.source.RowSource;
import dev.solvi.internal.text.LineReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The decisions among a Python store's records, all of which are links of its chain. */
final class PythonStore implements RowSource {
  private final PythonRecords records;
  private final PythonChain chain;
  private final String unit;
  private final Set<String> externalFacts;
  private OtherLines others = OtherLines.NONE;
  private boolean ended;

  PythonStore(Path file, PythonRecords records, String unit, Set<String> externalFacts)
      throws IOException {
    this.records = records;
    this.chain = new PythonChain(file, records.head());
    this.unit = unit;
    this.externalFacts = externalFacts;
  }

  @Override
  public @Nullable Row next() throws IOException {
    while (!ended) {
      LineReader.Line line = records.next();
      if (line == null || chain.isOutgrown(records)) {
        ended = true;
        chain.end();
      } else if (isADecision(line)) {
        return new PythonDecision(line, externalFacts);
      } else {
        others = others.plus(new OtherLines(1, unit + " " + line.number(), 0, ""));
      }
    }
    return null;
  }

  /** A record that cannot be read may have been one. */
  private boolean isADecision(LineReader.Line line) throws IOException {
    String place = unit + " " + line.number();
    PythonRecord record = PythonRecord.parse(line.text());
    if (record != null
        && record.get("hash").isEmpty()
        && record.get("prev").isEmpty()
        && !chain.hasStarted()) {
      return false; // a line of version 0.5, which had no chain and kept no input
    } else if (record == null || record.get("hash").isEmpty()) {
      chain.broken(place + " is cut off, or no record of the store");
      return true;
    } else if (record.version() > PythonRecord.VERSION) {
      throw new RowException(
          "%s has format version %s of the Python solvi, and this solvi reads version %s; use a newer solvi"
              .formatted(place, record.version(), PythonRecord.VERSION));
    }
    chain.add(record, place);
    return record.isADecision() && !record.isRedacted();
  }

  @Override
  public String unit() {
    return unit;
  }

  @Override
  public OtherLines otherLines() {
    return others;
  }

  @Override
  public @Nullable String brokenChain() {
    return chain.firstBreak();
  }

  @Override
  public List<String> warnings() {
    return chain.warnings();
  }

  @Override
  public void close() throws IOException {
    records.close();
  }
}
