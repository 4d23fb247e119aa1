package dev.solvi;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a part says about its value besides the value. */
record Evidence(
    double confidence,
    Map<String, Double> probabilities,
    @Nullable Model model,
    @Nullable Quote quote) {
  static final Evidence NONE = new Evidence(1, Map.of(), null, null);

  Evidence by(Model model) {
    return new Evidence(confidence, probabilities, model, quote);
  }

  Evidence quoting(Quote quote) {
    return new Evidence(confidence, probabilities, model, quote);
  }
}
