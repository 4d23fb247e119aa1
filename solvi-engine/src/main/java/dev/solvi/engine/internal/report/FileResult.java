package dev.solvi.engine.internal.report;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a file went, apart from its cases.
 *
 * @param errors why it could not be run, or not to its end
 * @param filteredOut how many of its cases the filter left out
 * @param skipped how many were left for {@code integration-test}, as they need the running service
 */
public record FileResult(
    List<Fault> errors,
    List<String> stackTrace,
    List<String> warnings,
    int filteredOut,
    int skipped) {
  public FileResult(
      List<Fault> errors, List<String> stackTrace, List<String> warnings, int filteredOut) {
    this(errors, stackTrace, warnings, filteredOut, 0);
  }

  static final String WHY_SKIPPED = "as only integration-test asks the running service";

  /** One error at a line. */
  public record Fault(int line, String message) {}

  /** Returns the errors as one text with their locations, or null if there are none. */
  public @Nullable String error(String path) {
    return errors.isEmpty()
        ? null
        : errors.stream()
            .map(error -> path + ":" + error.line() + ": " + error.message())
            .collect(joining("\n"));
  }
}
