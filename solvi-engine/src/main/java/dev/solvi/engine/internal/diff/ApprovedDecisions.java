package dev.solvi.engine.internal.diff;

import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.protocol.DiffSelection;
import dev.solvi.store.DecisionFilter;
import java.io.IOException;
import java.util.Collection;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Sums up what the decisions that approvals saw get today. It may be shown decisions on any thread.
 */
final class ApprovedDecisions {
  /**
   * The sums over some decisions.
   *
   * @param answers by the entry that is for them
   * @param firstUnlisted for each system, the first decision with a change that no entry is for
   */
  record Sums(Map<Acceptance.Key, NewAnswers> answers, Map<String, Long> firstUnlisted) {
    static final Sums NONE = new Sums(Map.of(), Map.of());

    Sums plus(Sums other) {
      return new Sums(
          Merged.map(answers, other.answers, NewAnswers::plus),
          Merged.map(firstUnlisted, other.firstUnlisted, Math::min));
    }

    NewAnswers of(Acceptance.Key entry) {
      return answers.getOrDefault(entry, NewAnswers.NONE);
    }
  }

  private static final DecisionFilter NO_EVALUATION =
      DecisionFilters.of(DiffSelection.ALL).filter();

  private final DiffSetup setup;
  private final Map<Acceptance.Key, Acceptance> entries;
  private final long through;
  private final Map<Acceptance.Key, NewAnswers> answers = new ConcurrentHashMap<>();
  private final Map<String, Long> firstUnlisted = new ConcurrentHashMap<>();

  /** Looks at the decisions up to the last of some numbers; at none without any. */
  ApprovedDecisions(DiffSetup setup, AcceptFile file, Collection<Long> seen) {
    this.setup = setup;
    this.entries = file.entries();
    this.through = seen.isEmpty() ? Long.MIN_VALUE : Collections.max(seen);
  }

  /** Takes in one decision, which it must be shown only once. */
  void add(RerunDecision rerun) {
    long number = rerun.item().number();
    if (number > through || rerun.mismatches().isEmpty()) {
      return;
    }
    NewAnswers.of(setup, rerun)
        .forEach(
            (kind, ofTheKind) -> {
              Acceptance.Key entry = kind.among(entries.keySet());
              if (entry != null
                  && number <= requireNonNull(entries.get(entry)).binding().through()) {
                answers.merge(entry, ofTheKind, NewAnswers::plus);
              } else if (entry == null && NO_EVALUATION.matches(rerun.recorded())) {
                firstUnlisted.merge(kind.system(), number, Math::min);
              }
            });
  }

  /**
   * Returns the sums.
   *
   * @param wasShownAll whether a pass has shown it all decisions; if not, it re-runs those that the
   *     approvals saw, whatever the filters
   */
  Sums sums(boolean wasShownAll) throws IOException {
    if (!wasShownAll && through != Long.MIN_VALUE) {
      answers.clear();
      firstUnlisted.clear();
      setup.rescan().rerun(through, this::add);
    }
    return new Sums(Map.copyOf(answers), Map.copyOf(firstUnlisted));
  }
}
