package dev.solvi.engine.internal.fuzz;

import static java.util.Comparator.comparing;

import dev.solvi.engine.internal.rules.RuleFiles;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the line of the project from which an exception came.
 *
 * @param isOwn tells the project's classes by their names
 */
record FindingLocator(Predicate<String> isOwn) {
  private static final int MAX_CAUSES = 5;

  /** Returns what was thrown and where, without any value. */
  String title(Throwable thrown) {
    return thrown.getClass().getSimpleName() + where(thrown);
  }

  /** Returns a text that exceptions of one class from one line share. */
  String key(Throwable thrown) {
    return thrown.getClass().getName()
        + origin(thrown)
            .map(frame -> " " + frame.getClassName() + ":" + frame.getLineNumber())
            .orElse("");
  }

  /** Returns " at Loan.java:52", or nothing. */
  String where(Throwable thrown) {
    return origin(thrown)
        .map(frame -> " at " + frame.getFileName() + ":" + frame.getLineNumber())
        .orElse("");
  }

  /**
   * Returns the innermost line of the project, by the deepest cause that has one. A stack overflows
   * anywhere in its cycle, so there it is the first of the lines that come up most.
   */
  private Optional<StackTraceElement> origin(Throwable thrown) {
    List<StackTraceElement> own =
        Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
            .limit(MAX_CAUSES)
            .map(
                link ->
                    Arrays.stream(link.getStackTrace())
                        .filter(
                            frame ->
                                (isOwn.test(frame.getClassName())
                                        || RuleFiles.isOne(String.valueOf(frame.getFileName())))
                                    && frame.getLineNumber() > 0)
                        .toList())
            .reduce(List.of(), (outer, inner) -> inner.isEmpty() ? outer : inner);
    if (!(thrown instanceof StackOverflowError)) {
      return own.stream().findFirst();
    }
    Map<StackTraceElement, Long> counts =
        own.stream().collect(Collectors.groupingBy(frame -> frame, Collectors.counting()));
    long most = counts.values().stream().max(Long::compare).orElse(0L);
    return counts.keySet().stream()
        .filter(frame -> 2 * counts.getOrDefault(frame, 0L) > most)
        .min(comparing(StackTraceElement::toString));
  }
}
