package dev.solvi.engine.internal.variant;

import dev.solvi.engine.internal.coverage.RunCoverage;
import dev.solvi.engine.internal.live.LiveEffect;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Why variants were stopped before a live effect. What to do about it is said only once. */
public final class StoppedVariants {
  private static final int MAX_NAMED = 3;

  private final Set<LiveEffect> effects = new LinkedHashSet<>();
  private boolean advised;

  void add(LiveEffect effect) {
    effects.add(effect);
  }

  /** Starts a search, which is not to be blamed for what earlier ones met. */
  public void reset() {
    effects.clear();
  }

  /** Returns what the code did in this search, such as "uses a socket at Loan.java:52". */
  public Optional<String> effects() {
    return effects.isEmpty()
        ? Optional.empty()
        : Optional.of(
            effects.stream()
                .limit(MAX_NAMED)
                .map(LiveEffect::toString)
                .collect(Collectors.joining(", and ")));
  }

  /** Returns the next steps as the end of a sentence, and nothing when asked again. */
  public String advice() {
    String advice = advised ? "" : "; " + LiveEffect.ADVICE;
    advised = true;
    return advice;
  }

  /** Returns the note for an explanation in which some variants were stopped. */
  public Optional<String> note() {
    return effects()
        .map(what -> "some variants were stopped and tell nothing, as the code " + what + advice());
  }

  /** Says why an input cannot be explained that is stopped as it stands. */
  public String ofAnOriginal(RunCoverage stopped) {
    return "run again it is stopped, as it " + stopped.halt() + advice();
  }
}
