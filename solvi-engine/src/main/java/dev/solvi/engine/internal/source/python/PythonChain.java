package dev.solvi.engine.internal.source.python;

import static java.util.Objects.requireNonNullElse;

import dev.solvi.engine.internal.files.BaselineFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Follows the records of one file or database of a Python store, and finds the first break. */
final class PythonChain {
  private static final Pattern SEGMENT = Pattern.compile("\\.\\d{6}(?=(\\.[^.]*)?(\\.gz)?$)");

  private final Path file;
  private final @Nullable PythonRecord head;
  private final boolean hasAHead;

  /** The places of redacted records by their hashes, until a redaction record names them. */
  private final Map<String, String> unexplained = new LinkedHashMap<>();

  private final Set<String> warnings = new LinkedHashSet<>();
  private @Nullable String firstBreak;
  private boolean started;
  private boolean isAnExcerpt;
  private long count;
  private long version;
  private String hash = "";

  /** Takes the head from before the first record is read. */
  PythonChain(Path file, @Nullable String head) {
    this.file = file;
    this.hasAHead = head != null;
    this.head = head == null ? null : PythonRecord.parse(head);
  }

  boolean hasStarted() {
    return started;
  }

  /** Whether all that the head counts has been read, and a writer has since added to it. */
  boolean isOutgrown(PythonRecords records) throws IOException {
    if (head == null || count != head.number("count")) {
      return false;
    }
    PythonRecord now = PythonRecord.parse(requireNonNullElse(records.head(), ""));
    return now != null && now.number("count") > count;
  }

  void add(PythonRecord record, String place) throws IOException {
    if (!started) {
      start(record, place);
    }
    if (!record.isIntact() || record.version() < version) {
      broken(place + " does not match its hash, so it was edited");
    } else if (record.number("seq") > count) {
      broken("a record is missing before " + place);
    } else if (record.number("seq") < count || !record.get("prev").equals(hash)) {
      broken(place + " does not follow from the record before it");
    }
    count = record.number("seq") + 1;
    hash = record.get("hash");
    version = record.version();
    if (record.isRedacted()) {
      unexplained.put(hash, place);
      warnings.add("The baseline has gaps where records were redacted.");
    } else if (record.get("kind").equals("redaction")) {
      unexplained.remove(record.get("of_hash"));
    }
  }

  /** Python never purges a file, so one with a head starts at its first record. */
  private void start(PythonRecord first, String place) throws IOException {
    started = true;
    Path before = fileBefore();
    isAnExcerpt = !hasAHead && before == null && first.number("seq") > 0;
    if (isAnExcerpt) {
      count = first.number("seq");
      hash = first.get("prev");
      warnings.add("The baseline is an excerpt of a store, so its start and end were not checked.");
    } else {
      follow(before, first, place);
    }
  }

  private @Nullable Path fileBefore() throws IOException {
    String name = String.valueOf(file.getFileName());
    boolean closed = SEGMENT.matcher(name).find();
    return BaselineFiles.segmentsOf(file.resolveSibling(SEGMENT.matcher(name).replaceFirst("")))
        .stream()
        .filter(each -> !closed || String.valueOf(each.getFileName()).compareTo(name) < 0)
        .reduce((earlier, later) -> later)
        .orElse(null);
  }

  private void follow(@Nullable Path before, PythonRecord first, String place) throws IOException {
    PythonRecord link = first.inner("segment");
    if (before != null) {
      PythonRecord end =
          PythonRecord.parse(requireNonNullElse(PythonRecords.InLines.headOf(before), ""));
      if (end == null || !end.get("hash").equals(link.get("hash"))) {
        broken(place + " does not follow from the end of " + before.getFileName());
      }
    } else if (!link.members().isEmpty()) {
      warnings.add("The baseline starts after the first files of its store, which are not there.");
    }
  }

  /** Checks the end against the head. */
  void end() {
    unexplained
        .values()
        .forEach(place -> broken(place + " was emptied without a redaction record"));
    if (head == null) {
      if (started && !isAnExcerpt) {
        broken(
            "the store's head is missing or damaged, so it may be cut off; copy its .head file too");
      }
    } else if (head.number("count") > count) {
      broken("the last " + (head.number("count") - count) + " of the store's records are missing");
    } else if (head.number("count") < count || (started && !head.get("hash").equals(hash))) {
      broken("the store does not end in the record that its head names");
    }
  }

  void broken(String message) {
    firstBreak = requireNonNullElse(firstBreak, message);
  }

  @Nullable String firstBreak() {
    return firstBreak;
  }

  List<String> warnings() {
    return List.copyOf(warnings);
  }
}
