package dev.solvi.regions.internal.merge;

import dev.solvi.regions.internal.explore.DifferenceFinder.Difference;
import dev.solvi.regions.internal.term.Constraint;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where two versions differ, in few conditions. Each region that was found meets one of them.
 *
 * @param exact whether they hold only in those regions; if not, other inputs meet them too
 * @param stray a difference that running found outside those regions, or before the solver had any
 */
public record ChangeSummary(List<Condition> conditions, boolean exact, @Nullable Difference stray) {

  public static final ChangeSummary NONE = new ChangeSummary(List.of(), false, null);

  /**
   * One condition, and the regions that meet it.
   *
   * @param values the formula of each intermediate value that it names
   */
  public record Condition(
      List<Constraint> constraints, Map<String, String> values, List<Difference> regions) {}

  public ChangeSummary with(Difference found) {
    return new ChangeSummary(conditions, exact, found);
  }
}
