package dev.solvi.engine.internal.diff;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.DiffSelection;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.source.DecisionPlace;
import java.io.IOException;
import java.util.List;

/** The files of one diff. They grow with each change, and appear once the diff has been judged. */
final class DiffReports implements ChangeListener {
  private final DiffSetup setup;
  private final DiffJsonLines lines;
  private final DiffCsv csv;
  private final ShownValues shown;
  private final ChangedVersionTally versions = new ChangedVersionTally();

  DiffReports(DiffSetup setup) throws IOException {
    List<String> showValues = setup.request().showValues();
    this.setup = setup;
    this.lines = new DiffJsonLines(setup.context().scratch());
    this.csv = new DiffCsv(setup.context().scratch(), showValues);
    this.shown = new ShownValues(!showValues.isEmpty());
  }

  @Override
  public void changed(DecisionPlace place, DecisionFinding.Difference change) throws IOException {
    lines.changed(place, change);
    csv.changed(place, change);
    shown.changed(place, change);
    versions.changed(place, change);
  }

  void discard() throws IOException {
    lines.discard();
    csv.discard();
  }

  void publish(DiffResult result, DiffTally tally, GroupLocator locator) throws IOException {
    ModuleLayout layout = setup.context().layout();
    DiffSelection selection = setup.request().selection();
    String suite =
        selection.shards() == 1
            ? "baseline"
            : "shard-" + selection.shard() + "-of-" + selection.shards();
    lines.publish(layout.results().resolve("diff.jsonl"));
    csv.publish(layout.results().resolve("diff.csv"));
    new DiffFiles(layout, setup.context().scratch())
        .publish(result, shown.json(result, tally, locator), suite);
  }

  /** Adds to an outcome what the launcher needs to know of the pass. */
  GoalResult completed(GoalResult outcome, DiffPass pass) {
    return outcome
        .withChangesIn(versions.commonest())
        .sharing(setup.claimed(), pass.leftToOthers(setup.request().onlyModule()));
  }
}
