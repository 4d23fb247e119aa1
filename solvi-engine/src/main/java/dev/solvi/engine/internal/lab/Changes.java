package dev.solvi.engine.internal.lab;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.report.Difference;
import dev.solvi.engine.internal.vary.Edit;
import java.util.List;

/** Puts the edits of a variant as reports have them. */
public final class Changes {
  private Changes() {}

  public static List<Difference> between(JsonNode original, JsonNode variant) {
    return Edit.between(original, variant).stream()
        .map(edit -> new Difference(edit.place().toString(), edit.from(), edit.to(), null))
        .toList();
  }
}
