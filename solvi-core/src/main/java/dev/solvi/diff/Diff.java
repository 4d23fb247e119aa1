package dev.solvi.diff;

import static java.util.Objects.requireNonNull;

import dev.solvi.Answer;
import dev.solvi.DecisionSystem;
import dev.solvi.Outline;
import dev.solvi.Response;
import dev.solvi.Safeguard;
import dev.solvi.Status;
import dev.solvi.Step;
import dev.solvi.internal.json.NameIndex;
import dev.solvi.internal.muting.StoreMuting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Re-runs recorded decisions on a system. Immutable, and thread-safe as far as the system is.
 *
 * <pre>{@code
 * try (Stream<Response> recorded = store.read(DecisionFilter.all().system(candidate.name()))) {
 *   DiffSummary summary = Diff.of(candidate).run(recorded);
 * }
 * }</pre>
 */
public final class Diff {
  private final DecisionSystem system;
  private final Comparison comparison;
  private final NameIndex questions;
  private final Map<String, List<String>> options = new HashMap<>();

  private Diff(DecisionSystem system, Comparison comparison) {
    this.system = requireNonNull(system, "system");
    this.comparison = requireNonNull(comparison, "comparison");
    Outline outline = system.outline();
    this.questions = new NameIndex(outline.questions());
    outline.questions().forEach(question -> options.put(question, outline.options(question)));
  }

  /** Returns the diff against a system by the standard comparison. */
  public static Diff of(DecisionSystem system) {
    return of(system, Comparison.standard());
  }

  /** Returns the diff against a system. */
  public static Diff of(DecisionSystem system, Comparison comparison) {
    return new Diff(system, comparison);
  }

  /** Re-runs all the decisions, in parallel if the stream is. */
  public DiffSummary run(Stream<Response> recorded) {
    return recorded
        .map(this::rerun)
        .collect(DiffSummary::new, DiffSummary::add, DiffSummary::addAll);
  }

  /**
   * Asks a decision's input the questions that it was asked then, at its time and with its external
   * facts. Nothing is recorded, and no external fact is called.
   */
  public Rerun rerun(Response recorded) {
    var asked = new ArrayList<String>(recorded.answers().size());
    for (String question : recorded.answers().keySet()) {
      String name = questions.match(question);
      if (name != null) {
        asked.add(name);
      }
    }
    Response now =
        StoreMuting.during(
            true, () -> system.rerun(recorded.trace(), asked.toArray(String[]::new)));
    List<Change> changes = comparison.compare(recorded, now);
    changes.removeIf(change -> change.before().isEmpty());
    String error = recorded.answers().isEmpty() ? "it has no answers to compare" : null;
    for (int i = 0; i < changes.size() && error == null; i++) {
      error = obstacle(changes.get(i), recorded, now).orElse(null);
    }
    List<String> unasked =
        asked.size() == questions.names().size() ? List.of() : newQuestions(recorded, asked);
    return new Rerun(
        recorded, now, error == null ? changes : List.of(), unasked, error, comparison, options);
  }

  private List<String> newQuestions(Response recorded, List<String> asked) {
    Set<String> existed = recorded.trace().fingerprints().parts().keySet();
    return questions.names().stream()
        .filter(question -> !asked.contains(question) && !existed.contains(question))
        .toList();
  }

  /** Finds what keeps a difference from counting as a change: the decision is not as it was. */
  private static Optional<String> obstacle(Change change, Response recorded, Response now) {
    Answer after =
        change
            .after()
            .filter(
                answer ->
                    answer.status() == Status.ABSTAIN
                        || answer.safeguards().contains(Safeguard.TYPE_REJECTED))
            .orElse(null);
    if (after == null) {
      return Optional.empty();
    }
    var needed = new HashSet<>(List.of(after.decidingCheck().orElse(after.question())));
    boolean rejectedNow =
        after.safeguards().contains(Safeguard.TYPE_REJECTED)
            && !change.before().orElseThrow().safeguards().contains(Safeguard.TYPE_REJECTED);
    List<Step> steps = now.trace().steps();
    for (int i = steps.size() - 1; i >= 0; i--) {
      Step step = steps.get(i);
      if (needed.contains(step.name())) {
        needed.addAll(step.reads());
        if (step.outcome() == Step.Outcome.UNAVAILABLE
            && recorded
                .trace()
                .step(step.name())
                .filter(then -> then.outcome() == step.outcome())
                .isEmpty()) {
          return Optional.of(
              "the external fact "
                  + step.name()
                  + " is needed, and no value that fits was recorded");
        }
      }
      if (rejectedNow && step.safeguards().contains(Safeguard.TYPE_REJECTED)) {
        return Optional.of("an input of " + step.name() + " does not fit its type");
      }
    }
    return Optional.empty();
  }
}
