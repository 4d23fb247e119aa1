package dev.solvi.engine.internal.diff;

import dev.solvi.Response;
import dev.solvi.diff.Cause;
import dev.solvi.diff.Comparison;
import dev.solvi.engine.internal.edits.EditText;
import dev.solvi.engine.internal.model.Mismatch;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.rules.RuleTrace;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.run.GuardedSubject;
import dev.solvi.engine.internal.subject.Steps;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.engine.internal.time.ChanceHooks;
import dev.solvi.internal.diff.PathDifference;
import dev.solvi.internal.json.PlainJson;
import dev.solvi.internal.json.ValuePath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds why a decision changed: by experiments with the edits if there is an earlier build, and
 * else from the steps on both sides, if it has them. Thread-safe.
 */
final class CauseFinder {
  private final double confidenceTolerance;
  private final Comparison comparison;
  private final @Nullable EarlierBuild earlier;
  private final @Nullable EditCauses edits;
  private final CrashGuard crashGuard;

  CauseFinder(double confidenceTolerance, @Nullable EarlierBuild earlier, CrashGuard crashGuard) {
    this.confidenceTolerance = confidenceTolerance;
    this.comparison = Comparison.withConfidenceTolerance(confidenceTolerance);
    this.earlier = earlier;
    this.edits = earlier == null ? null : new EditCauses(earlier);
    this.crashGuard = crashGuard;
  }

  /** Sets a subject up on the earlier build, if each of its changes will need that. */
  void prepare(DiffSubject subject) {
    if (earlier != null && subject.code().capability(Steps.class).isEmpty()) {
      earlier.earlier(subject.spec());
    }
  }

  /** Returns what the earlier build takes and gives, if a decision's causes are sought there. */
  Optional<SubjectSchema> earlierSchema(RerunDecision rerun) {
    return earlierSubject(rerun).map(GuardedSubject::schema);
  }

  /** Stored steps can do without a catalog that the earlier build lacks. */
  private Optional<GuardedSubject> earlierSubject(RerunDecision rerun) {
    if (earlier == null) {
      return Optional.empty();
    }
    crashGuard.enter(CrashGuard.LOADING);
    try {
      return hasStoredSteps(rerun)
          ? earlier.ifItHas(rerun.subject().spec())
          : Optional.of(earlier.earlier(rerun.subject().spec()));
    } finally {
      crashGuard.enter(CrashGuard.IDLE);
    }
  }

  private static boolean hasStoredSteps(RerunDecision rerun) {
    return rerun.subject().code().capability(Steps.class).isPresent()
        && !rerun.recorded().trace().steps().isEmpty();
  }

  /** Starts on a changed decision. */
  OfADecision of(RerunDecision rerun) {
    return new OfADecision(rerun);
  }

  /** The causes of one decision's changes, which share their runs. Not thread-safe. */
  final class OfADecision {
    private final RerunDecision rerun;
    private final Map<ValuePath, List<ChangeCause>> byPath = new HashMap<>();
    private final @Nullable Outcome earlierOutcome;
    private final @Nullable AnswerShift then;
    private final AnswerShift now;
    private @Nullable HybridRuns runs;

    private OfADecision(RerunDecision rerun) {
      this.rerun = rerun;
      GuardedSubject old = earlierSubject(rerun).orElse(null);
      this.earlierOutcome =
          old == null || earlier == null ? null : earlier.decide(old, rerun, crashGuard);
      this.then =
          earlierOutcome == null
              ? null
              : AnswerShift.of(rerun, earlierOutcome, confidenceTolerance);
      this.now = today();
    }

    /** Fresh ids inside a changed text compare only if each build has drawn the same. */
    private AnswerShift today() {
      AnswerShift repeated = null;
      if (then != null && !rerun.outcome().fresh().ids().isEmpty()) {
        Outcome outcome = ChanceHooks.withRepeatedIds(rerun.item().index(), this::decideAgain);
        repeated = AnswerShift.of(rerun, outcome, confidenceTolerance);
      }
      return repeated != null ? repeated : AnswerShift.of(rerun.mismatches(), confidenceTolerance);
    }

    private Outcome decideAgain() {
      return rerun
          .subject()
          .code()
          .decide(rerun.example().query(), crashGuard, rerun.item().index());
    }

    /** Returns the causes at all the paths at which an answer has changed. */
    List<ChangeCause> of(Mismatch change) {
      return PathDifference.between(change.question(), change.expected(), change.actual()).stream()
          .flatMap(place -> at(place.path()).stream())
          .distinct()
          .toList();
    }

    /** Returns the causes of the change at a path, of which there is at least one. */
    List<ChangeCause> at(ValuePath path) {
      return byPath.computeIfAbsent(path, this::find);
    }

    private List<ChangeCause> find(ValuePath path) {
      if (earlierOutcome == null) {
        return orUnknown(inSteps(rerun.recorded(), path));
      } else if (then != null && then.isAsRecordedAt(path)) {
        List<ChangeCause> proved = inEdits(then, path);
        Response before = hasStoredSteps(rerun) ? rerun.recorded() : earlierOutcome.response();
        return proved.isEmpty() ? orUnknown(inSteps(before, path)) : proved;
      }
      // A model that is no part of either build makes both differ from the record.
      List<ChangeCause> stored = inSteps(rerun.recorded(), path);
      var causes = new ArrayList<>(stored);
      causes.removeIf(
          cause -> cause.why() != ChangeCause.Why.MODEL && cause.why() != ChangeCause.Why.UNSTABLE);
      boolean explained = !causes.isEmpty();
      if (then != null && !then.agreesAt(path, now)) {
        causes.addAll(inEdits(then, path));
      }
      if (!explained) {
        causes.add(ChangeCause.DRIFT);
      }
      return causes;
    }

    private List<ChangeCause> inEdits(AnswerShift old, ValuePath path) {
      if (earlier == null || edits == null) {
        return List.of();
      } else if (runs == null) {
        runs = new HybridRuns(earlier, rerun, confidenceTolerance, crashGuard);
      }
      return edits.between(old, now, path, runs, rerun.subject());
    }

    private List<ChangeCause> inSteps(@Nullable Response before, ValuePath path) {
      Response after = rerun.outcome().response();
      RuleTrace rules = rerun.outcome().rules();
      if (before != null && rules != null && before.notes().containsKey(RuleTrace.NOTE)) {
        return inRules(rules, before, path.segments().get(0).name());
      } else if (before == null
          || after == null
          || rerun.subject().code().capability(Steps.class).isEmpty()) {
        return List.of();
      }
      String question = path.segments().get(0).name();
      var causes = new ArrayList<ChangeCause>(1);
      for (Cause cause : comparison.causes(before, after, question)) {
        causes.add(new ChangeCause(cause.name(), why(cause, after, question), null));
      }
      return causes;
    }

    private List<ChangeCause> inRules(RuleTrace rules, Response before, String question) {
      Predicate<String> mayDiffer =
          step ->
              !before.answers().containsKey(step)
                  || rerun.mismatches().stream().anyMatch(each -> each.question().equals(step));
      return rules
          .editsSince(PlainJson.tree(before.notes().get(RuleTrace.NOTE)), question, mayDiffer)
          .stream()
          .map(edit -> new ChangeCause(edit.step(), ChangeCause.Why.RESOURCE, EditText.of(edit)))
          .toList();
    }

    /**
     * A fingerprint does not cover what a step calls through an interface. So a step is unstable
     * only if it differs from itself.
     */
    private ChangeCause.Why why(Cause cause, Response first, String question) {
      if (cause.why() != Cause.Why.UNSTABLE) {
        return ChangeCause.Why.valueOf(cause.why().name());
      }
      int runs = rerun.outcome().fresh().drewByChance() ? DecisionChecker.RUNS_BY_CHANCE : 1;
      for (int run = 0; run < runs; run++) {
        Response again = decideAgain().response();
        if (again != null
            && comparison.causes(first, again, question).stream()
                .anyMatch(other -> other.name().equals(cause.name()))) {
          return ChangeCause.Why.UNSTABLE;
        }
      }
      return ChangeCause.Why.UNKNOWN;
    }
  }

  private static List<ChangeCause> orUnknown(List<ChangeCause> causes) {
    return causes.isEmpty() ? List.of(ChangeCause.UNKNOWN) : causes;
  }
}
