package dev.solvi.engine.internal.diff;

import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.AcceptSettings;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.internal.json.Names;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** The end of an {@code accept}: writes the accept file, and says what became of its entries. */
record AcceptGoal(DiffSetup setup, AcceptFile before, AcceptFileUpdate update) {
  GoalResult finish(DiffResult result) throws IOException {
    GoalResult shown = DiffConsole.of(result);
    if (!result.faults().isEmpty()) {
      return new GoalResult(
          GoalResult.Verdict.BROKEN, "nothing was accepted: " + shown.summary(), shown.lines());
    }
    AcceptSettings settings = requireNonNull(setup.request().accept());
    // In a reactor, a group may be another module's.
    if (setup.request().onlyModule() && !update.unmatchedGroups().isEmpty()) {
      return new GoalResult(
          GoalResult.Verdict.BROKEN,
          "nothing was accepted: solvi.only has %s, which is no group of this diff; write path, path:new or path:old:new"
              .formatted(Names.list(update.unmatchedGroups())),
          shown.lines());
    }
    AcceptFile after = update.result(result.errorsTolerated());
    if (!after.equals(before)) {
      after.write(setup.context().layout());
    }
    var summary = new StringBuilder(describe(after));
    if (!result.errorsTolerated()) {
      summary.append(". Decisions that could not be re-run cannot be accepted");
    }
    long open = result.totals().changed();
    if (open > 0) {
      summary.append(". Not accepted: ").append(Text.count(open, "decision"));
    }
    if (open > 0 && settings.reason() == null) {
      summary
          .append("; say why the changes are intended: ")
          .append(setup.context().commands().set("reason='...'"));
    }
    boolean done = result.errorsTolerated() && (open == 0 || settings.reason() != null);
    return new GoalResult(
        done ? GoalResult.Verdict.PASSED : GoalResult.Verdict.FAILED,
        Text.printable(summary.toString()),
        shown.lines());
  }

  private String describe(AcceptFile after) {
    if (after.equals(before)) {
      return "There is no new change to accept";
    }
    ModuleLayout layout = setup.context().layout();
    String path = layout.onConsole(layout.base().resolve(AcceptFile.NAME));
    long written =
        after.entries().values().stream()
            .filter(entry -> !entry.equals(before.entries().get(entry.key())))
            .count();
    List<String> dropped =
        Stream.concat(
                before.entries().keySet().stream(),
                update.outgrown().stream()
                    .filter(entry -> !after.unbound().contains(entry))
                    .map(UnboundAcceptance::key))
            .filter(key -> key.among(after.entries().keySet()) == null)
            .map(Acceptance.Key::toString)
            .toList();
    return (written == 0 ? "Updated " : "Wrote " + Text.count(written, "kind") + " of change to ")
        + path
        + (dropped.isEmpty() ? "" : ", and dropped what no longer matches: " + Names.list(dropped))
        + "; review it and commit it";
  }
}
