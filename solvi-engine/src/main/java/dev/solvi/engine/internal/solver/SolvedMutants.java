package dev.solvi.engine.internal.solver;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the solver made of the living mutants.
 *
 * @param byMutant by id
 * @param files those with the new cases
 * @param trouble why nothing could be solved
 */
public record SolvedMutants(
    Map<String, Solution> byMutant,
    List<Path> files,
    List<String> domain,
    @Nullable String trouble) {
  public static final SolvedMutants NONE = new SolvedMutants(Map.of(), List.of(), List.of(), null);

  /** The three ends of a search. */
  public enum Kind {
    CASE,
    EQUIVALENT,
    UNKNOWN
  }

  /** With the killing input, or the reason why it is unknown. */
  public record Solution(Kind kind, String detail) {
    @Override
    public String toString() {
      return switch (kind) {
        case CASE -> "a new case kills it: " + detail;
        case EQUIVALENT -> "equivalent in the domain";
        case UNKNOWN -> "unknown: " + detail;
      };
    }
  }

  public @Nullable Kind kindOf(String mutant) {
    Solution solution = byMutant.get(mutant);
    return solution == null ? null : solution.kind();
  }

  private long count(Kind kind) {
    return byMutant.values().stream().filter(solution -> solution.kind() == kind).count();
  }

  /** Returns what a summary says of them. */
  public String summary() {
    if (byMutant.isEmpty()) {
      return trouble == null ? "" : "; none was solved: " + trouble;
    }
    return "; of the living, "
        + count(Kind.CASE)
        + " got a case, "
        + count(Kind.EQUIVALENT)
        + " proved equivalent, "
        + count(Kind.UNKNOWN)
        + " unknown";
  }
}
