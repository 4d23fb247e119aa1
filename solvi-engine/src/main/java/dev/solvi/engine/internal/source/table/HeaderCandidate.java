package dev.solvi.engine.internal.source.table;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One of a file's first rows, as the header that it may be.
 *
 * @param knownNames how many of its cells are names from the code
 */
public record HeaderCandidate<R>(R row, List<String> names, int knownNames) {
  /** How many rows, not counting empty ones, are searched for a header. */
  public static final int ROWS = 100;

  public HeaderCandidate(R row, List<String> names, HeaderCriteria criteria) {
    this(row, names, (int) names.stream().filter(criteria::knows).count());
  }

  public int width() {
    return Cell.width(names);
  }

  /** Picks the row with the most known names, or else the first row of words as wide as most. */
  public static <R> @Nullable HeaderCandidate<R> best(
      List<HeaderCandidate<R>> rows, HeaderCriteria criteria) {
    Optional<HeaderCandidate<R>> named =
        rows.stream()
            .filter(row -> row.knownNames > 0)
            .filter(row -> row.names.stream().anyMatch(criteria::isRequiredKind))
            .max(
                Comparator.<HeaderCandidate<R>>comparingInt(HeaderCandidate::knownNames)
                    .thenComparingInt(HeaderCandidate::width));
    if (named.isPresent() || !criteria.acceptsAnyName() || rows.isEmpty()) {
      return named.orElse(null);
    }
    int usual = rows.stream().map(HeaderCandidate::width).sorted().toList().get(rows.size() / 2);
    return rows.stream()
        .filter(row -> row.width() >= usual)
        .findFirst()
        .filter(row -> row.names.stream().allMatch(HeaderCandidate::couldBeName))
        .orElse(null);
  }

  public static boolean couldBeName(String cell) {
    return cell.isEmpty() || cell.chars().anyMatch(Character::isLetter);
  }
}
