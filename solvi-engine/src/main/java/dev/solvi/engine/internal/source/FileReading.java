package dev.solvi.engine.internal.source;

import static java.util.Comparator.comparingLong;

import dev.solvi.internal.store.ChainVerifier;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What was noticed while one file of a baseline, or its store, was read.
 *
 * @param ordinal its place among the baseline's files, from 0
 * @param rows how many decisions a file has given, those of other stripes too; 0 for a store
 * @param brokenChain the first row that does not link to the one before it
 * @param whyEmpty why it gave no decision, if that is known
 * @param ignoredColumns those that are no input and no question
 */
public record FileReading(
    int ordinal,
    String name,
    boolean isEmpty,
    long rows,
    OtherLines otherLines,
    ChainVerifier.@Nullable Break brokenChain,
    String whyEmpty,
    List<String> warnings,
    List<String> ignoredColumns) {

  static FileReading unread(int ordinal, String name, boolean isEmpty) {
    return new FileReading(
        ordinal, name, isEmpty, 0, OtherLines.NONE, null, "", List.of(), List.of());
  }

  /** Adds what another slice has noticed of the same file. */
  FileReading with(FileReading other) {
    return new FileReading(
        ordinal,
        name,
        isEmpty,
        rows,
        otherLines,
        Stream.of(brokenChain, other.brokenChain)
            .filter(Objects::nonNull)
            .min(comparingLong(ChainVerifier.Break::sequence))
            .orElse(null),
        whyEmpty,
        Stream.concat(warnings.stream(), other.warnings.stream()).distinct().toList(),
        ignoredColumns);
  }
}
