package dev.solvi.engine.internal.diff;

import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.protocol.DiffSelection;
import dev.solvi.store.DecisionFilter;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Compares what the decisions that an approval saw get today with their approved answers. It may be
 * shown decisions on any thread.
 */
final class ApprovalCheck {
  private static final DecisionFilter NO_EVALUATION =
      DecisionFilters.of(DiffSelection.ALL).filter();

  private final DiffSetup setup;
  private final Map<Acceptance.Key, Acceptance> entries;

  /** For each entry whose decisions the baseline has, what its answers were sealed with. */
  private final Map<Acceptance.Key, DigestSum> seals = new HashMap<>();

  private final long through;
  private final Map<Acceptance.Key, NewAnswers> answers = new ConcurrentHashMap<>();

  /** For each system, the first decision with a change that no entry is for. */
  private final Map<String, Long> firstUnlisted = new ConcurrentHashMap<>();

  /** Reads the baseline, to find out which of the concerned entries were made on it. */
  ApprovalCheck(DiffSetup setup, AcceptFile file, Set<Acceptance.Key> concerned)
      throws IOException {
    this.setup = setup;
    this.entries = file.entries();
    var baselines = new HashMap<Long, BaselineDigest>();
    long last = 0;
    for (Acceptance.Key key : concerned) {
      Acceptance.Binding binding = bindingOf(key);
      BaselineDigest baseline = baselines.get(binding.through());
      if (baseline == null) {
        baseline = BaselineDigest.of(setup, binding.through());
        baselines.put(binding.through(), baseline);
      }
      DigestSum seal = baseline.boundBy(binding);
      if (seal != null) {
        seals.put(key, seal);
        last = Math.max(last, binding.through());
      }
    }
    this.through = last;
  }

  private Acceptance.Binding bindingOf(Acceptance.Key entry) {
    return requireNonNull(entries.get(entry)).binding();
  }

  /** Whether the baseline has the decisions that an entry was made on. */
  boolean canCheck(Acceptance.Key entry) {
    return seals.containsKey(entry);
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
              if (entry != null && number <= bindingOf(entry).through()) {
                answers.merge(entry, ofTheKind, NewAnswers::plus);
              } else if (entry == null && NO_EVALUATION.matches(rerun.recorded())) {
                firstUnlisted.merge(kind.system(), number, Math::min);
              }
            });
  }

  /** Forgets what it was shown, and re-runs all that the approvals saw, whatever the filters. */
  void rerunAll() throws IOException {
    answers.clear();
    firstUnlisted.clear();
    if (!seals.isEmpty()) {
      setup.rescan().rerun(through, this::add);
    }
  }

  /** Returns how many of an entry's decisions have such a change. */
  long count(Acceptance.Key entry) {
    return answers.getOrDefault(entry, NewAnswers.NONE).count();
  }

  /** Whether an entry's decisions get other answers than the approved. */
  boolean refutes(Acceptance.Key entry) {
    DigestSum seal = seals.get(entry);
    DigestSum sum = answers.getOrDefault(entry, NewAnswers.NONE).sum();
    return seal != null && !seal.seal(sum).equals(bindingOf(entry).answers());
  }

  /** Whether a decision that an entry saw changes in a way that no entry is for. */
  boolean hasUnlistedChanges(Acceptance.Key entry) {
    return canCheck(entry)
        && firstUnlisted.getOrDefault(entry.system(), Long.MAX_VALUE) <= bindingOf(entry).through();
  }
}
