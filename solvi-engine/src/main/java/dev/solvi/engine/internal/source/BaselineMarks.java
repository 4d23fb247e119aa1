package dev.solvi.engine.internal.source;

import dev.solvi.internal.store.Ledger;
import dev.solvi.internal.store.LedgerRow;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.jspecify.annotations.Nullable;

/**
 * What tells the baseline that one shard has read from another of the same name. Shards take turns
 * by position, so even the same rows in another order would leave some decisions to none of them.
 *
 * @param marks the checksum of each file by its place, or a store's hashes at some records
 * @param end the number of a store's last record; null for files, which may not grow
 */
public record BaselineMarks(Map<Long, String> marks, @Nullable Long end) {
  /** Reads the files. */
  static BaselineMarks ofFiles(List<Path> files, int before) throws IOException {
    var marks = new HashMap<Long, String>();
    var byArchive = new HashMap<Path, String>();
    for (Path file : files) {
      if (!byArchive.containsKey(file)) {
        byArchive.put(file, checksumOf(file));
      }
      marks.put((long) before + marks.size(), byArchive.get(file));
    }
    return new BaselineMarks(marks, null);
  }

  private static String checksumOf(Path file) throws IOException {
    try (var in = new CheckedInputStream(Files.newInputStream(file), new CRC32C())) {
      return in.transferTo(OutputStream.nullOutputStream()) + " " + in.getChecksum().getValue();
    }
  }

  /**
   * Looks up the records whose numbers are the last one's, rounded down to fewer and fewer binary
   * digits, the powers of two, and the first. So a store shares some with its later self.
   */
  static BaselineMarks ofAStore(Ledger.Cursor rows, Ledger.Span span) {
    var numbers = new TreeSet<>(List.of(span.first()));
    for (long power = 1; power > 0 && power <= span.last(); power *= 2) {
      numbers.addAll(List.of(power, span.last() / power * power));
    }
    var marks = new HashMap<Long, String>();
    LedgerRow row = null;
    for (long number : numbers.tailSet(span.first())) {
      if (row == null || row.sequence() < number) {
        rows.skipTo(number, number);
        row = rows.next();
      }
      if (row != null) {
        marks.put(row.sequence(), row.hash());
      }
    }
    return new BaselineMarks(marks, span.last());
  }

  /** Whether another slice has seen something else in a place, or a store that shares nothing. */
  public boolean contradicts(BaselineMarks other) {
    List<Long> common = marks.keySet().stream().filter(other.marks::containsKey).toList();
    return common.stream().anyMatch(at -> !Objects.equals(marks.get(at), other.marks.get(at)))
        || (end != null && common.isEmpty() && !marks.equals(other.marks));
  }

  /** Returns its marks and another's, with the earlier end. */
  public BaselineMarks with(BaselineMarks other) {
    var all = new HashMap<>(marks);
    all.putAll(other.marks);
    return new BaselineMarks(
        all, end == null || other.end == null ? null : Long.valueOf(Math.min(end, other.end)));
  }
}
