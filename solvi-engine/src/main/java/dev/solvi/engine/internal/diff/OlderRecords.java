package dev.solvi.engine.internal.diff;

import static java.util.Objects.requireNonNull;

import dev.solvi.Response;
import dev.solvi.engine.internal.bytecode.ProjectHierarchy;
import dev.solvi.engine.internal.compare.OutcomeComparer;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Expectation;
import dev.solvi.engine.internal.model.IgnoredPaths;
import dev.solvi.engine.internal.model.Mismatch;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.run.GuardedSubject;
import dev.solvi.engine.internal.source.Baseline;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.diff.CallNotes;
import dev.solvi.internal.json.ValuePath;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Decides what stands in for the parts of an outcome that a record lacks: the earlier build's, if
 * that gives the rest of the record, and else the outcome's own, which are then not compared.
 */
record OlderRecords(
    ProjectHierarchy project,
    @Nullable EarlierBuild earlier,
    Refactorings refactorings,
    IgnoredPaths ignored,
    CrashGuard crashGuard) {

  /** What to expect of an outcome, and the paths at which that says nothing. */
  record Completed(Example example, List<ValuePath> notCompared) {}

  /** Takes a decision both as it was recorded and as today's code was asked. */
  Completed complete(
      Baseline.Item item, DiffSubject subject, Example recorded, Example today, Outcome outcome) {
    Response decision = requireNonNull(today.query().recorded());
    boolean threw = outcome.thrown() != null;
    if (CallNotes.hasEveryClass(decision)
        || (subject.isPlain() && !threw)
        || hasOnlySingleValues(outcome)) {
      return new Completed(today, List.of());
    }
    boolean traced = outcome.response() != null;
    var own = new RecordCompletion(today, outcome, type -> !traced && project.hasSubclasses(type));
    List<ValuePath> lacking = own.taken().stream().filter(path -> !ignored.covers(path)).toList();
    // The earlier code may have had a part that today's has not.
    boolean doubtful = !lacking.isEmpty() || !(traced || CallNotes.isWhole(decision));
    Map<String, AnswerValue> then =
        earlier != null && doubtful ? byTheEarlierBuild(earlier, item, subject, recorded) : null;
    return then == null
        ? new Completed(today.expecting(Expectation.recorded(own.answers())), lacking)
        : new Completed(
            today.expecting(
                Expectation.recorded(
                    refactorings.answersOf(then, today.query().state(), subject.schema()))),
            List.of());
  }

  /**
   * A catalog cannot change its inputs, so only the objects among its answers have further parts.
   */
  private static boolean hasOnlySingleValues(Outcome outcome) {
    if (outcome.response() == null) {
      return false;
    }
    for (AnswerValue answer : outcome.answers().values()) {
      if (answer.value().isContainerNode()) {
        return false;
      }
    }
    return true;
  }

  private @Nullable Map<String, AnswerValue> byTheEarlierBuild(
      EarlierBuild build, Baseline.Item item, DiffSubject subject, Example recorded) {
    GuardedSubject code = build.earlier(subject.spec());
    Example asked = build.asItTakes(recorded, code);
    Outcome then = code.decide(asked.query(), crashGuard, item.index());
    if (then instanceof Outcome.Failed || then instanceof Outcome.Refused) {
      return null;
    }
    Map<String, AnswerValue> answers = new RecordCompletion(asked, then, type -> false).answers();
    boolean asRecorded =
        OutcomeComparer.compare(
                asked.expecting(Expectation.recorded(answers).ignoring(ignored)),
                then,
                code.schema())
            .stream()
            .allMatch(mismatch -> mismatch.aspect() == Mismatch.Aspect.EXTRA);
    return asRecorded ? answers : null;
  }
}
