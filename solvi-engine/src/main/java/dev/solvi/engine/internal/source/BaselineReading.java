package dev.solvi.engine.internal.source;

import dev.solvi.internal.json.Names;
import dev.solvi.internal.store.ChainVerifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What was noticed while a baseline was read, and its wording.
 *
 * @param markers the files that are known to hold no rows; null if the location names one file
 * @param usedColumns the keys of the ignored columns that a figure has read
 */
public record BaselineReading(
    List<FileReading> files, @Nullable List<String> markers, Set<String> usedColumns) {

  /** Returns the reading of the whole from those of all its slices. */
  public static BaselineReading ofAll(List<BaselineReading> slices) {
    var files = new TreeMap<Integer, FileReading>();
    var used = new HashSet<String>();
    for (BaselineReading slice : slices) {
      slice.files.forEach(file -> files.merge(file.ordinal(), file, FileReading::with));
      used.addAll(slice.usedColumns);
    }
    return new BaselineReading(List.copyOf(files.values()), slices.get(0).markers, used);
  }

  /** Whether another stripe of the same files has found as many rows in each. */
  public boolean hasTheRowsOf(BaselineReading other) {
    return rows().equals(other.rows());
  }

  private List<Long> rows() {
    return files.stream().map(FileReading::rows).toList();
  }

  /** Returns that of a store with a further warning. */
  public BaselineReading withWarning(String warning) {
    var noted =
        new FileReading(0, "", false, 0, OtherLines.NONE, null, "", List.of(warning), List.of());
    return new BaselineReading(List.of(files.get(0).with(noted)), markers, usedColumns);
  }

  /** Returns the columns that are no input and no question. */
  public List<String> ignoredColumns() {
    return files.stream().flatMap(file -> file.ignoredColumns().stream()).distinct().toList();
  }

  public OtherLines otherLines() {
    return files.stream().map(FileReading::otherLines).reduce(OtherLines.NONE, OtherLines::plus);
  }

  /** Returns the first row that does not link to the one before it. */
  public ChainVerifier.@Nullable Break brokenChain() {
    return files.stream()
        .map(FileReading::brokenChain)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  /** Returns the end of a message that says that no decision was found: why, if that is known. */
  public String whyEmpty() {
    return files.stream()
        .map(FileReading::whyEmpty)
        .filter(why -> !why.isEmpty())
        .findFirst()
        .map(why -> ": " + why)
        .orElse("");
  }

  /** Returns what reports say of how it was read, although that is no fault. */
  public List<String> notes() {
    if (markers == null) {
      return otherLines().notes();
    }
    List<String> empty = namesOf(FileReading::isEmpty);
    String listing =
        "Files read: "
            + (files.size() - empty.size())
            + (empty.isEmpty() ? "" : "; empty: " + Names.list(empty))
            + (markers.isEmpty() ? "" : "; no data: " + Names.list(markers));
    return Stream.concat(Stream.of(listing), otherLines().notes().stream()).toList();
  }

  public List<String> warnings() {
    var warnings = new ArrayList<String>();
    List<String> without = namesOf(file -> file.rows() == 0 && file.otherLines().count() > 0);
    if (markers != null && !without.isEmpty()) {
      warnings.add("No line is a decision in " + Names.list(without));
    }
    var firstFiles = new LinkedHashMap<String, String>();
    files.forEach(file -> file.warnings().forEach(it -> firstFiles.putIfAbsent(it, file.name())));
    firstFiles.forEach((text, file) -> warnings.add(markers == null ? text : file + ": " + text));
    List<String> unused =
        ignoredColumns().stream().filter(it -> !usedColumns.contains(Names.key(it))).toList();
    if (!unused.isEmpty()) {
      warnings.add(
          "These columns are no input and no question, and were not compared: "
              + Names.list(unused));
    }
    return warnings;
  }

  private List<String> namesOf(Predicate<FileReading> which) {
    return files.stream().filter(which).map(FileReading::name).toList();
  }
}
