package dev.solvi.diff;

import static java.util.Objects.requireNonNullElse;

import dev.solvi.Answer;
import dev.solvi.Step;
import dev.solvi.Trace;
import dev.solvi.internal.json.PlainJson;
import dev.solvi.internal.json.ValueMatcher;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Walks back from a changed answer through the steps that differ, to those where a difference
 * starts.
 */
final class StepCauseSearch {
  private final Side before;
  private final Side after;
  private final boolean byConfidence;
  private final Set<String> visited = new HashSet<>();
  private final SortedMap<String, Cause.Why> causes = new TreeMap<>();

  /** If {@code byConfidence}, a step also differs when the confidence that it hands down does. */
  StepCauseSearch(Trace before, Trace after, boolean byConfidence) {
    this.before = new Side(before);
    this.after = new Side(after);
    this.byConfidence = byConfidence;
  }

  List<Cause> find(Change change) {
    var checks = new ArrayList<String>(2);
    change.after().flatMap(Answer::decidingCheck).ifPresent(checks::add);
    change
        .before()
        .flatMap(Answer::decidingCheck)
        .filter(it -> !checks.contains(it))
        .ifPresent(checks::add);
    // Where a check decided, the rule was skipped, and that is an effect rather than a cause.
    (checks.isEmpty() ? List.of(change.question()) : checks).forEach(this::visit);
    if (causes.isEmpty()) {
      blameDeclarations(change, checks);
    }
    var found = new ArrayList<Cause>(causes.size());
    causes.forEach((name, why) -> found.add(new Cause(name, why)));
    return Collections.unmodifiableList(found);
  }

  /** Keeps its own stack, as a chain of steps may be longer than the thread's. */
  private void visit(String start) {
    var pending = new ArrayDeque<>(List.of(start));
    while (!pending.isEmpty()) {
      String name = pending.pop();
      if (visited.add(name) && differs(name)) {
        pending.addAll(examine(name));
      }
    }
  }

  /** Notes whether a difference starts at a step, and returns the steps to look at next. */
  private List<String> examine(String name) {
    Step earlier = before.steps.get(name);
    Step later = after.steps.get(name);
    var reads = new ArrayList<String>(earlier == null ? List.of() : earlier.reads());
    reads.addAll(later == null ? List.of() : later.reads());
    Cause.Why why = existence(name);
    if (why == null && (earlier == null || later == null)) {
      // It was there all along, and whatever now reads it, or no longer does, is the cause.
      return List.of();
    }
    if (earlier != null && later != null) {
      why = origin(earlier, later, reads);
    }
    if (why != null) {
      causes.put(name, why);
    }
    return reads;
  }

  /**
   * Says why a difference starts at a step that ran on both sides; null if it only passes one on.
   */
  private Cause.@Nullable Why origin(Step earlier, Step later, List<String> reads) {
    boolean bothCalled =
        earlier.outcome() != Step.Outcome.BLOCKED && later.outcome() != Step.Outcome.BLOCKED;
    if (bothCalled
        && earlier.model().isPresent()
        && later.model().isPresent()
        && !earlier.model().equals(later.model())) {
      return Cause.Why.MODEL;
    }
    if (isEdited(earlier.name()) && (bothCalled || !anyDiffers(reads))) {
      return Cause.Why.CODE;
    }
    return bothCalled && !anyDiffers(reads) ? Cause.Why.UNSTABLE : null;
  }

  /**
   * No step differs, so it is a forced answer, a threshold, an option or the order of the checks.
   */
  private void blameDeclarations(Change change, List<String> checks) {
    checks.forEach(this::blameIfEdited);
    if (causes.isEmpty()) {
      blameIfEdited(change.question());
    }
    if (causes.isEmpty()) {
      // A check that did not decide can still have fired a safeguard.
      after.trace.fingerprints().hardChecks().forEach(this::visit);
    }
    if (causes.isEmpty()
        && !checks.isEmpty()
        && !before.trace.fingerprints().equals(after.trace.fingerprints())) {
      causes.put(checks.get(0), Cause.Why.CODE);
    }
  }

  private void blameIfEdited(String name) {
    if (isEdited(name)) {
      causes.put(name, requireNonNullElse(existence(name), Cause.Why.CODE));
    }
  }

  private boolean anyDiffers(List<String> names) {
    return names.stream().anyMatch(this::differs);
  }

  private boolean differs(String name) {
    Step earlier = before.steps.get(name);
    Step later = after.steps.get(name);
    if (earlier == null || later == null) {
      return earlier != null || later != null;
    }
    return earlier.outcome() != later.outcome()
        || !error(earlier).equals(error(later))
        || !earlier.quote().equals(later.quote())
        || !ValueMatcher.EXACT.agree(PlainJson.tree(earlier.value()), PlainJson.tree(later.value()))
        || (byConfidence && before.confidence(name) != after.confidence(name));
  }

  /** An exception counts by its class, as its message may hold anything. */
  private static String error(Step step) {
    String error = step.error().orElse("");
    return step.outcome() == Step.Outcome.THREW ? error.split(":", 2)[0] : error;
  }

  private boolean isEdited(String name) {
    return !Objects.equals(before.fingerprint(name), after.fingerprint(name));
  }

  private Cause.@Nullable Why existence(String name) {
    return before.fingerprint(name) == null
        ? Cause.Why.NEW
        : after.fingerprint(name) == null ? Cause.Why.REMOVED : null;
  }

  private static final class Side {
    final Trace trace;
    final Map<String, Step> steps = new HashMap<>();
    private final Map<String, Double> confidences = new HashMap<>();

    Side(Trace trace) {
      this.trace = trace;
      trace.steps().forEach(step -> steps.put(step.name(), step));
    }

    double confidence(String name) {
      if (confidences.isEmpty()) {
        for (Step step : trace.steps()) {
          double least = step.confidence();
          for (String read : step.reads()) {
            least = Math.min(least, confidences.getOrDefault(read, 1.0));
          }
          confidences.put(step.name(), least);
        }
      }
      return confidences.getOrDefault(name, 1.0);
    }

    @Nullable String fingerprint(String name) {
      return trace.fingerprints().parts().get(name);
    }
  }
}
