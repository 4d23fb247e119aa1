package dev.solvi.launcher;

import dev.solvi.engine.internal.protocol.GoalResult;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a goal came to in one module. It is public only so that {@code Wire} can copy it.
 *
 * @param results those that can fail the module's build
 * @param work the result that tells whether the module had anything to do; null if it was skipped
 * @param diff null without a baseline
 * @param mutation the result that tells whether {@code verify} could judge a minimum score; null
 *     without one
 */
public record ModuleResult(
    List<GoalResult> results,
    @Nullable GoalResult work,
    @Nullable Diff diff,
    @Nullable GoalResult mutation) {
  static final ModuleResult SKIPPED = new ModuleResult(List.of(), null, null, null);

  /** The result of a diff, with the path or URL of its baseline. */
  public record Diff(String baseline, GoalResult result) {}

  static ModuleResult of(GoalResult result) {
    return new ModuleResult(List.of(result), result, null, null);
  }
}
