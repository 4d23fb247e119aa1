package dev.solvi;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a {@link Claim} holds besides its value. */
record ClaimEvidence(
    double confidence,
    Map<String, Double> probabilities,
    @Nullable Model model,
    @Nullable Quote quote) {
  static final ClaimEvidence NONE = new ClaimEvidence(1, Map.of(), null, null);

  ClaimEvidence by(Model model) {
    return new ClaimEvidence(confidence, probabilities, model, quote);
  }

  ClaimEvidence quoting(Quote quote) {
    return new ClaimEvidence(confidence, probabilities, model, quote);
  }
}
