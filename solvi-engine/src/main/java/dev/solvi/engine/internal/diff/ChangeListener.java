package dev.solvi.engine.internal.diff;

import dev.solvi.engine.internal.source.DecisionPlace;
import java.io.IOException;

/** Hears of each changed decision, in the baseline's order. */
interface ChangeListener {
  void changed(DecisionPlace place, DecisionFinding.Difference change) throws IOException;

  /** Returns one that tells this, and then another. */
  default ChangeListener and(ChangeListener other) {
    return (place, change) -> {
      changed(place, change);
      other.changed(place, change);
    };
  }
}
