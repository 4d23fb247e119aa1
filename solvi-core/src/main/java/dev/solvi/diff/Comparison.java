package dev.solvi.diff;

import dev.solvi.Answer;
import dev.solvi.Response;
import dev.solvi.Safeguard;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.json.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Compares two responses to the same input. Immutable. */
public final class Comparison {
  private static final Comparison STANDARD = new Comparison(0.01);

  private final double confidenceTolerance;

  private Comparison(double confidenceTolerance) {
    this.confidenceTolerance = confidenceTolerance;
  }

  /** Returns the comparison for which a confidence has changed if it moved by more than 0.01. */
  public static Comparison standard() {
    return STANDARD;
  }

  /** Returns a comparison for which a confidence has changed if it moved by more than this. */
  public static Comparison withConfidenceTolerance(double tolerance) {
    if (!(tolerance >= 0)) {
      throw new IllegalArgumentException("tolerance is " + tolerance);
    }
    return new Comparison(tolerance);
  }

  /** Returns the comparison that ignores confidence. */
  public static Comparison ignoringConfidence() {
    return new Comparison(Double.POSITIVE_INFINITY);
  }

  /**
   * Lists the questions whose answer, status, safeguards or confidence differ, or which were asked
   * on one side only. Where either response was made without a catalog, only the answers count.
   */
  public List<Change> compare(Response before, Response after) {
    var changes = new ArrayList<Change>(0);
    Set<String> now = after.answers().keySet();
    for (Answer earlier : before.answers().values()) {
      Answer later = after.answers().get(Names.match(earlier.question(), now));
      if (later == null || differ(AnswerValue.of(earlier), AnswerValue.of(later), before, after)) {
        String question = later == null ? earlier.question() : later.question();
        changes.add(new Change(question, Optional.of(earlier), Optional.ofNullable(later)));
      }
    }
    for (Answer later : after.answers().values()) {
      if (Names.match(later.question(), before.answers().keySet()) == null) {
        changes.add(new Change(later.question(), Optional.empty(), Optional.of(later)));
      }
    }
    return changes;
  }

  /**
   * Returns the steps at which the difference in one question starts, sorted by name. There are
   * none if the question did not change, or if either response was made without a catalog.
   */
  public List<Cause> causes(Response before, Response after, String question) {
    if (!hasSteps(before) || !hasSteps(after)) {
      return List.of();
    }
    for (Change change : compare(before, after)) {
      if (Names.haveSameKey(change.question(), question)) {
        return new StepCauseSearch(before.trace(), after.trace(), concernsConfidence(change))
            .find(change);
      }
    }
    return List.of();
  }

  private boolean differ(AnswerValue earlier, AnswerValue later, Response before, Response after) {
    return !earlier.agreesWith(later)
        || (earlier.differsInManner(later, confidenceTolerance)
            && hasSteps(before)
            && hasSteps(after));
  }

  /** Whether the confidence is itself the change, or is what tipped the answer. */
  private boolean concernsConfidence(Change change) {
    AnswerValue before = change.before().map(AnswerValue::of).orElse(null);
    AnswerValue after = change.after().map(AnswerValue::of).orElse(null);
    return before != null
        && after != null
        && (before.safeguards().contains(Safeguard.LOW_CONFIDENCE)
                != after.safeguards().contains(Safeguard.LOW_CONFIDENCE)
            || (before.status() == after.status()
                && before.agreesWith(after)
                && before.confidenceMoved(after, confidenceTolerance)));
  }

  private static boolean hasSteps(Response response) {
    return !response.trace().steps().isEmpty();
  }
}
