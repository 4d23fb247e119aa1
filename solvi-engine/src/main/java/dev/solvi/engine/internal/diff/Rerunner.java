package dev.solvi.engine.internal.diff;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.NullNode;
import dev.solvi.Response;
import dev.solvi.engine.internal.compare.OutcomeComparer;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Mismatch;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.protocol.DiffLimits;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.source.Baseline;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.diff.Reruns;
import dev.solvi.internal.json.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Makes a baseline's decision again, and says which of the mismatches are changes. Thread-safe. */
final class Rerunner {
  private final DiffLimits limits;
  private final Function<String, Optional<DiffSubject>> subjects;
  private final LoggedQuestions logged;
  private final CrashGuard crashGuard;

  /** The function gives the code that answers for a system, if this module has it. */
  Rerunner(
      DiffLimits limits,
      Function<String, Optional<DiffSubject>> subjects,
      LoggedQuestions logged,
      CrashGuard crashGuard) {
    this.limits = limits;
    this.subjects = subjects;
    this.logged = logged;
    this.crashGuard = crashGuard;
  }

  /**
   * Re-runs a decision; nothing if no subject answers for its system.
   *
   * @throws RowException if it cannot be re-run as it was
   */
  Optional<RerunDecision> rerun(Baseline.Item item, Example recorded) {
    if (recorded.expectation().answers().isEmpty()) {
      throw new RowException(
          "the decision has no answers to compare; make a baseline of the inputs with solvi:record");
    }
    return subjects
        .apply(recorded.query().recordedSystem())
        .map(subject -> rerun(item, subject, askedAsThen(recorded, subject.schema())));
  }

  private static Example askedAsThen(Example recorded, SubjectSchema schema) {
    Set<String> questions = schema.questions().keySet();
    Example example = recorded.expecting(recorded.expectation().withResultAs(questions));
    if (!schema.decidesQuestionsSeparately()) {
      return example;
    }
    var asked = new ArrayList<String>(questions.size());
    for (String written : example.expectation().answers().keySet()) {
      Optional.ofNullable(Names.match(written, questions)).ifPresent(asked::add);
    }
    return example.with(example.query().asking(asked));
  }

  private RerunDecision rerun(Baseline.Item item, DiffSubject subject, Example example) {
    SubjectSchema schema = subject.schema();
    Outcome outcome = subject.decide(example.query(), crashGuard, item.index(), "re-running it");
    List<Mismatch> all =
        OutcomeComparer.compare(example, outcome, schema, limits.confidenceTolerance());
    // Beside an exception that comes or goes, the answers that go or come with it say nothing.
    boolean aboutAnException =
        !all.isEmpty() && all.stream().anyMatch(Mismatch::isAboutAnException);
    var changes = new ArrayList<Mismatch>(0);
    var newQuestions = new ArrayList<String>(0);
    if (schema.decidesQuestionsSeparately()) {
      newQuestions.addAll(
          Reruns.newQuestions(
              schema.questions().keySet(),
              example.query().questions(),
              requireNonNull(example.query().recorded())));
    }
    for (Mismatch mismatch : all) {
      if (aboutAnException
          ? mismatch.isAboutAnException()
          : !isDeclaredButNotRecorded(mismatch, schema)) {
        changes.add(mismatch);
      } else if (!aboutAnException && !schema.decidesQuestionsSeparately()) {
        sortOut(mismatch, item, changes, newQuestions);
      }
    }
    var rerun = new RerunDecision(item, subject, example, outcome, changes, newQuestions);
    if (!changes.isEmpty()) {
      requireRestored(rerun);
    }
    if (!limits.ignored().isEmpty()) {
      if (example.expectation().answers().keySet().stream().allMatch(this::isIgnored)) {
        throw new RowException("solvi.ignore leaves nothing to compare");
      }
      changes.removeIf(change -> isIgnored(change.question()));
      newQuestions.removeIf(this::isIgnored);
    }
    return rerun;
  }

  /**
   * A property that the result has gained is such a question. A key that a map has gained is not.
   */
  private static boolean isDeclaredButNotRecorded(Mismatch mismatch, SubjectSchema schema) {
    return mismatch.aspect() == Mismatch.Aspect.EXTRA
        && schema.questions().containsKey(mismatch.question());
  }

  /** The question is new, unless other rows of a log have it: then this row has left out a null. */
  private void sortOut(
      Mismatch extra, Baseline.Item item, List<Mismatch> changes, List<String> newQuestions) {
    crashGuard.enter(CrashGuard.IDLE); // the log may have to be read through
    if (item.isStored() || !logged.has(extra.question())) {
      newQuestions.add(extra.question());
    } else if (extra.movesTheValue()) {
      changes.add(
          new Mismatch(
              Mismatch.Aspect.VALUE,
              extra.question(),
              AnswerValue.of(NullNode.instance),
              extra.actual()));
    }
  }

  /** Another answer is no change if the decision did not get what it had then. */
  private static void requireRestored(RerunDecision rerun) {
    Response now = rerun.outcome().response();
    for (Mismatch change : now == null ? List.<Mismatch>of() : rerun.mismatches()) {
      Optional<String> obstacle =
          Reruns.obstacle(change.question(), rerun.recorded(), requireNonNull(now));
      if (obstacle.isPresent()) {
        throw new RowException(
            obstacle.get(),
            rerun.outcome().steps().stream()
                .flatMap(step -> step.error().stream())
                .findFirst()
                .orElse(""));
      }
    }
    // A subject that abstains shows a missing input in its answers.
    SubjectSchema schema = rerun.subject().schema();
    List<String> nearMisses =
        schema.abstains() ? List.of() : schema.nearMisses(rerun.example().query().state());
    if (!nearMisses.isEmpty()) {
      throw new RowException(
          "an input is missing beside a similar key that nothing reads, as after a rename; record the inputs as "
              + rerun.subject().inputNames(),
          nearMisses.get(0));
    }
  }

  boolean isIgnored(String question) {
    return !Names.withSameKey(question, limits.ignored()).isEmpty();
  }
}
