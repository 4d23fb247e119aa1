package dev.solvi.engine.internal.diff;

import static java.util.Objects.requireNonNullElse;

import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.GoalResult.Level;
import dev.solvi.engine.internal.report.ConsoleLines;
import dev.solvi.engine.internal.report.Text;
import java.util.List;
import java.util.function.Function;

/** A diff as the console shows it. */
final class DiffConsole {
  private static final int MAX_ROWS = 15;

  private final DiffResult result;
  private final ConsoleLines lines = new ConsoleLines();

  private DiffConsole(DiffResult result) {
    this.result = result;
  }

  static GoalResult of(DiffResult result) {
    var console = new DiffConsole(result);
    console.render();
    String summary =
        result.faults().isEmpty()
            ? result.counts()
            : result.faults().get(0) + "; " + result.counts();
    return new GoalResult(
        result.ok() ? GoalResult.Verdict.PASSED : GoalResult.Verdict.FAILED,
        Text.printable(summary),
        console.lines.lines());
  }

  private void render() {
    Level changes =
        !result.changesTolerated()
            ? Level.ERROR
            : result.totals().changed() > 0 ? Level.WARN : Level.INFO;
    lines.add(
        changes,
        result.headline() + (changes == Level.WARN ? ", which solvi.maxChanged tolerates" : ""));
    table(changes, result.groups().stream().filter(group -> group.reason() == null).toList());
    List<DiffResult.Group> accepted =
        result.groups().stream().filter(group -> group.reason() != null).toList();
    if (!accepted.isEmpty()) {
      lines.add(
          Level.INFO,
          result.totals().accepted() == 0
              ? "Accepted, in decisions that have other changes too:"
              : "Not counted above: "
                  + Text.count(result.totals().accepted(), "decision")
                  + " changed as accepted");
      table(Level.INFO, accepted);
    }
    Level errors = result.errorsTolerated() ? Level.WARN : Level.ERROR;
    if (result.totals().errors() > 0) {
      lines.add(
          errors,
          Text.count(result.totals().errors(), "decision")
              + " could not be re-run"
              + (result.errorsTolerated() ? ", which solvi.maxErrors tolerates" : ""));
      addObstacles(lines, errors, result.obstacles());
      remainder(errors, result.obstacles().size(), "more reason");
    }
    lines.add(Level.ERROR, result.faults());
    result
        .advice()
        .forEach(advice -> lines.add(result.ok() ? Level.INFO : Level.ERROR, "  " + advice));
    lines.add(Level.INFO, result.notes());
    result.warnings().stream().limit(MAX_ROWS).forEach(warning -> lines.add(Level.WARN, warning));
    remainder(Level.WARN, result.warnings().size(), "more warning");
  }

  static void addObstacles(ConsoleLines lines, Level level, List<DiffResult.Obstacle> obstacles) {
    for (DiffResult.Obstacle obstacle : obstacles.stream().limit(MAX_ROWS).toList()) {
      lines.add(
          level,
          "  %s  %s (first: %s)"
              .formatted(
                  Text.number(obstacle.count()), obstacle.reason(), obstacle.examples().get(0)));
    }
  }

  private void table(Level level, List<DiffResult.Group> groups) {
    List<DiffResult.Group> shown = groups.stream().limit(MAX_ROWS).toList();
    String format =
        "  %"
            + width(shown, group -> Text.number(group.count()))
            + "s  %-"
            + width(shown, result::question)
            + "s  %-"
            + width(shown, DiffResult.Group::transition)
            + "s  %s";
    for (DiffResult.Group group : shown) {
      List<ChangeCause> causes = group.kind().causes();
      // An edit is too long for a column, so then each cause has a line of its own.
      boolean below = group.reason() == null && causes.stream().anyMatch(it -> it.edit() != null);
      lines.add(
          level,
          format
              .formatted(
                  Text.number(group.count()),
                  result.question(group),
                  group.transition(),
                  below ? "" : requireNonNullElse(group.reason(), group.causes()))
              .stripTrailing());
      if (below) {
        causes.forEach(cause -> lines.add(level, "      " + cause.describe()));
      }
      if (group.where() != null) {
        lines.add(level, "      " + group.where().describe());
      }
      GroupCounter.Occurrence example = group.examples().get(0);
      if (!example.values().isEmpty()) {
        lines.add(level, "      such as " + example);
      }
    }
    remainder(level, groups.size(), "more group");
  }

  private static int width(List<DiffResult.Group> groups, Function<DiffResult.Group, String> cell) {
    return groups.stream().map(cell).mapToInt(String::length).reduce(1, Math::max);
  }

  private void remainder(Level level, int total, String noun) {
    if (total > MAX_ROWS) {
      lines.add(level, "  and " + Text.count(total - MAX_ROWS, noun) + "; all are in diff.json");
    }
  }
}
