package dev.solvi.engine.internal.variant;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.vary.StateEdit;
import java.util.List;

/** Puts the edits of a variant as reports have them. */
public final class VariantChanges {
  private VariantChanges() {}

  public static List<InputDifference> between(JsonNode original, JsonNode variant) {
    return StateEdit.between(original, variant).stream()
        .map(edit -> new InputDifference(edit.place().toString(), edit.from(), edit.to(), null))
        .toList();
  }
}
