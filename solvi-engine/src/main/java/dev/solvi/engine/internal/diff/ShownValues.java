package dev.solvi.engine.internal.diff;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.source.DecisionPlace;
import dev.solvi.internal.json.Json;
import java.io.IOException;
import java.util.List;

/** Gathers the keys that {@code diff.json} has only under {@code solvi.showValues}. */
final class ShownValues implements ChangeListener {
  private final boolean anyAllowed;
  private final WholeExamples examples = new WholeExamples();
  private final ValueFreeTally valueFree = new ValueFreeTally();

  ShownValues(boolean anyAllowed) {
    this.anyAllowed = anyAllowed;
  }

  @Override
  public void changed(DecisionPlace place, DecisionFinding.Difference decision) {
    if (anyAllowed) {
      examples.changed(place, decision);
      valueFree.changed(place, decision);
    }
  }

  ObjectNode json(DiffResult result, DiffTally tally, GroupLocator locator) throws IOException {
    ObjectNode json = Json.object();
    if (anyAllowed) {
      json.set("decisions", examples.json());
      List<DiffResult.Obstacle> obstacles =
          result.obstacles().stream().map(ShownValues::withoutDetails).toList();
      DiffFiles.addFindings(
          json.putObject("withoutValues"),
          locator.locate(valueFree.groups(tally), tally, true),
          obstacles);
    }
    return json;
  }

  private static DiffResult.Obstacle withoutDetails(DiffResult.Obstacle obstacle) {
    return new DiffResult.Obstacle(
        obstacle.reason(),
        obstacle.count(),
        obstacle.examples().stream()
            .map(it -> new GroupCounter.Occurrence(it.number(), it.rank(), it.place(), ""))
            .toList());
  }
}
