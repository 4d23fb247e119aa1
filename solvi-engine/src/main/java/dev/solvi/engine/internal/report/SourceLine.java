package dev.solvi.engine.internal.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.solvi.internal.text.TextFiles;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;

/**
 * A line of the user's code.
 *
 * @param location such as {@code Loan.java:52}
 * @param text empty if the source was not found
 */
public record SourceLine(String location, String text) {
  /** Returns the lines of a file, by its path below one of the roots; none if it cannot be read. */
  public static List<String> linesOf(List<Path> roots, String source) {
    for (Path root : roots) {
      try (var reader = new BufferedReader(TextFiles.open(root.resolve(source), UTF_8))) {
        return reader.lines().toList();
      } catch (IOException | UncheckedIOException | InvalidPathException ignored) {
        // It may be under the next root.
      }
    }
    return List.of();
  }

  @Override
  public String toString() {
    return text.isEmpty() ? location : location + "  " + text;
  }
}
