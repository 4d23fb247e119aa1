package dev.solvi.engine.internal.diff;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.source.DecisionPlace;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonException;
import dev.solvi.internal.json.JsonReader;
import java.util.HashMap;
import java.util.Map;

/** Keeps all that may be shown of the first decisions of each group, in bounded memory. */
final class WholeExamples implements ChangeListener {
  private static final int MAX_GROUPS = 1000;
  private static final int MAX_CHARACTERS = 100_000;

  /** Beyond half of this, only a group's first example is kept. */
  private static final int MAX_TOTAL = 2_000_000;

  private final Map<DiffTally.GroupKey, Integer> counts = new HashMap<>();
  private final ArrayNode kept = Json.array();
  private int total;

  @Override
  public void changed(DecisionPlace place, DecisionFinding.Difference decision) {
    String json = decision.json();
    int wanted = total < MAX_TOTAL / 2 ? GroupCounter.MAX_EXAMPLES : 1;
    boolean isExample = false;
    for (DecisionFinding.Change change : decision.changes()) {
      var key = new DiffTally.GroupKey(change.kind(), change.showsValues(), change.reason());
      int seen = counts.getOrDefault(key, 0);
      if (seen < wanted && (seen > 0 || counts.size() < MAX_GROUPS)) {
        counts.put(key, seen + 1);
        isExample = true;
      }
    }
    if (isExample && json.length() <= MAX_CHARACTERS && total < MAX_TOTAL) {
      keep(place.text(), json);
    }
  }

  private void keep(String place, String line) {
    ObjectNode values;
    try {
      values = ((ObjectNode) JsonReader.parse(line)).retain("state", "given", "steps");
    } catch (JsonException tooDeepToShow) {
      return;
    }
    if (!values.isEmpty()) {
      kept.addObject().put("place", place).setAll(values);
      total += line.length();
    }
  }

  JsonNode json() {
    return kept;
  }
}
