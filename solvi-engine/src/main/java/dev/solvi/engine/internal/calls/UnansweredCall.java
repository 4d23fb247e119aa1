package dev.solvi.engine.internal.calls;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JavaType;
import dev.solvi.engine.internal.model.Outcome;
import org.jspecify.annotations.Nullable;

/**
 * Unwinds a decision that needs something for which there is no answer. It is an error, so that
 * retries and fallbacks let it through. Its message quotes no value.
 */
public final class UnansweredCall extends Error {
  /**
   * What would let the decision go on.
   *
   * @param key as {@code given} and {@code solvi.defaults} have it
   */
  public record Wanted(String key, JavaType type) {}

  private final transient @Nullable Wanted wanted;

  public UnansweredCall(String problem, @Nullable Wanted wanted) {
    super(problem, null, false, false);
    this.wanted = wanted;
  }

  /** Returns what an outcome has lacked, if a value can be given for that. */
  public static @Nullable Wanted wantedBy(Outcome outcome) {
    return outcome instanceof Outcome.Failed failed
            && failed.thrown() instanceof UnansweredCall call
        ? call.wanted
        : null;
  }

  public Outcome.Failed asAnOutcome() {
    return new Outcome.Failed(Outcome.Failed.Reason.UNANSWERED, requireNonNull(getMessage()), this);
  }
}
