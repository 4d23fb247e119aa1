package dev.solvi.engine.internal.diff;

import static java.util.Objects.requireNonNull;

import dev.solvi.Response;
import dev.solvi.diff.Comparison;
import dev.solvi.engine.internal.compare.OutcomeComparer;
import dev.solvi.engine.internal.model.Expectation;
import dev.solvi.engine.internal.model.Mismatch;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.run.GuardedSubject;
import dev.solvi.engine.internal.subject.Steps;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.engine.internal.subject.SubjectSpec;
import dev.solvi.engine.internal.time.ChanceHooks;
import dev.solvi.engine.internal.tracing.CallTracer;
import dev.solvi.engine.internal.tracing.TracedCall;
import dev.solvi.internal.json.Names;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds why a decision changed: from the steps on both sides if it has them, and else by making it
 * on the earlier build too. Thread-safe.
 */
final class CauseFinder {
  /** A decision on one of the two builds, with its calls if it has no steps. */
  private record Observed(Outcome outcome, List<TracedCall> calls) {}

  private final Comparison comparison;
  private final @Nullable EarlierBuild earlier;
  private final CrashGuard crashGuard;

  CauseFinder(double confidenceTolerance, @Nullable EarlierBuild earlier, CrashGuard crashGuard) {
    this.comparison = Comparison.withConfidenceTolerance(confidenceTolerance);
    this.earlier = earlier;
    this.crashGuard = crashGuard;
  }

  /** Sets a subject up on both builds, if each of its changes will need that. */
  void prepare(DiffSubject subject) {
    if (earlier != null && subject.code().capability(Steps.class).isEmpty()) {
      earlier.earlier(subject.spec());
      earlier.current(subject.spec());
    }
  }

  /** Returns what the earlier build takes and gives, if a decision's causes are sought there. */
  Optional<SubjectSchema> earlierSchema(RerunDecision rerun) {
    return earlier == null || hasStepsOnBothSides(rerun)
        ? Optional.empty()
        : Optional.of(earlier.earlier(rerun.subject().spec()).schema());
  }

  private static boolean hasStepsOnBothSides(RerunDecision rerun) {
    return rerun.subject().code().capability(Steps.class).isPresent()
        && !rerun.recorded().trace().steps().isEmpty();
  }

  /**
   * Returns the way from each change of a decision to its causes, of which there is at least one.
   */
  Function<Mismatch, List<ChangeCause>> of(RerunDecision rerun) {
    boolean bySteps = rerun.subject().code().capability(Steps.class).isPresent();
    if (earlier == null || hasStepsOnBothSides(rerun)) {
      return change -> inSteps(rerun, rerun.recorded(), change);
    }
    SubjectSpec spec = rerun.subject().spec();
    GuardedSubject old = earlier.earlier(spec);
    Observed seen =
        observe(old, earlier.asItTakes(rerun.asRecorded(), old).query(), rerun, bySteps);
    var then = new Observed(earlier.inTodaysNames(seen.outcome(), rerun), seen.calls());
    List<Mismatch> drifted =
        OutcomeComparer.compare(rerun.example(), then.outcome(), rerun.subject().schema());
    if (then.outcome() instanceof Outcome.Failed
        || then.outcome() instanceof Outcome.Refused
        || Rerunner.obstacle(rerun.recorded(), then.outcome(), drifted).isPresent()) {
      return change -> List.of(ChangeCause.DRIFT);
    }
    Supplier<Observed> again =
        () -> observe(earlier.current(spec), rerun.example().query(), rerun, false);
    Observed now = bySteps ? new Observed(rerun.outcome(), List.of()) : again.get();
    Function<Mismatch, List<ChangeCause>> search =
        change ->
            bySteps
                ? inSteps(rerun, then.outcome().response(), change)
                : new CallCauseSearch(earlier.builds(), then.calls(), now.calls())
                    .find(change, () -> !again.get().calls().equals(now.calls()));
    return withDrift(rerun, drifted, then.outcome(), now.outcome(), search);
  }

  /** If the earlier build does not give the recorded answer, the two builds may still disagree. */
  private static Function<Mismatch, List<ChangeCause>> withDrift(
      RerunDecision rerun,
      List<Mismatch> drifted,
      Outcome then,
      Outcome now,
      Function<Mismatch, List<ChangeCause>> search) {
    SubjectSchema schema = rerun.subject().schema();

    return change -> {
      if (about(change, drifted).findAny().isEmpty()) {
        return search.apply(change);
      }
      List<Mismatch> between =
          now.answers().isEmpty()
              ? List.of()
              : OutcomeComparer.compare(
                  rerun
                      .example()
                      .expecting(
                          Expectation.recorded(then.answers())
                              .ignoring(rerun.example().expectation().ignored())),
                  now,
                  schema);
      return Stream.concat(
              about(change, between).flatMap(other -> search.apply(other).stream()),
              Stream.of(ChangeCause.DRIFT))
          .toList();
    };
  }

  private static Stream<Mismatch> about(Mismatch change, List<Mismatch> all) {
    return all.stream()
        .filter(other -> Names.key(other.question()).equals(Names.key(change.question())));
  }

  private Observed observe(
      GuardedSubject subject, Query asked, RerunDecision rerun, boolean bySteps) {
    int item = rerun.item().index();
    Supplier<Outcome> decision =
        () -> ChanceHooks.withRepeatedIds(item, () -> subject.decide(asked, crashGuard, item));
    if (bySteps) {
      return new Observed(decision.get(), List.of());
    }
    var outcome = new AtomicReference<@Nullable Outcome>();
    List<TracedCall> calls = CallTracer.trace(() -> outcome.set(decision.get()));
    return new Observed(requireNonNull(outcome.get()), calls);
  }

  private List<ChangeCause> inSteps(
      RerunDecision rerun, @Nullable Response before, Mismatch change) {
    Response after = rerun.outcome().response();
    Steps steps = rerun.subject().code().capability(Steps.class).orElse(null);
    List<ChangeCause> causes =
        before == null || after == null || steps == null
            ? List.of()
            : comparison.causes(before, after, change.question()).stream()
                .map(
                    cause ->
                        new ChangeCause(
                            cause.name(),
                            ChangeCause.Why.valueOf(cause.why().name()),
                            steps.locationOf(cause.name())))
                .toList();
    return causes.isEmpty() ? List.of(ChangeCause.UNKNOWN) : causes;
  }
}
