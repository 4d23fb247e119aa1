package dev.solvi.engine.internal.diff;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.NullNode;
import dev.solvi.engine.internal.compare.OutcomeComparer;
import dev.solvi.engine.internal.compare.TimeExperiment;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Expectation;
import dev.solvi.engine.internal.model.IgnoredPaths;
import dev.solvi.engine.internal.model.Mismatch;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.protocol.DiffLimits;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.source.Baseline;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.internal.bind.MethodAnswers;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.diff.StepComparison;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.ValuePath;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Makes a baseline's decision again, and says which of the mismatches are changes. Thread-safe.
 *
 * @param subjects gives the code that answers for a system, if this module has it
 * @param figureFields what the figures are about; a column of such a name is no answer
 */
record Rerunner(
    DiffLimits limits,
    IgnoredPaths ignored,
    List<ValuePath> figureFields,
    Function<String, Optional<DiffSubject>> subjects,
    UnloggedAnswers unlogged,
    Refactorings refactorings,
    InputGuard inputs,
    UnseenCodeGuard unseenCode,
    OlderRecords olderRecords,
    CrashGuard crashGuard) {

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
        .map(subject -> TimedRerun.of(recorded, example -> settled(item, subject, example)));
  }

  /** Returns a decision that asks a subject what was answered then, as far as it still can be. */
  static Example askedAsThen(Example recorded, SubjectSchema schema) {
    Set<String> questions = schema.questions().keySet();
    Example example = recorded;
    // With steps, "result" is a rule's own name.
    if (recorded.expectation().answers().containsKey(MethodAnswers.RESULT)
        && requireNonNull(recorded.query().recorded()).trace().steps().isEmpty()) {
      example = recorded.expecting(recorded.expectation().withResultAs(questions));
    }
    if (!schema.decidesQuestionsSeparately()) {
      return example;
    }
    var asked = new ArrayList<String>(questions.size());
    for (String written : example.expectation().answers().keySet()) {
      Optional.ofNullable(Names.match(written, questions)).ifPresent(asked::add);
    }
    return example.with(example.query().asking(asked));
  }

  /**
   * Does no more of a re-run than to check that the decision has the inputs that the code reads.
   */
  void checkInputs(Baseline.Item item, DiffSubject subject, Example recorded) {
    Example carried = refactorings.carryOver(recorded, subject.schema()).example();
    inputs.check(subject, item, askedAsThen(carried, subject.schema()).query());
  }

  private RerunDecision settled(Baseline.Item item, DiffSubject subject, Example recorded) {
    return unlogged.settle(rerun(item, subject, recorded), whole -> rerun(item, subject, whole));
  }

  private RerunDecision rerun(Baseline.Item item, DiffSubject subject, Example recorded) {
    SubjectSchema schema = subject.schema();
    Refactorings.Carried carried = refactorings.carryOver(recorded, schema);
    Example asked = askedAsThen(carried.example(), schema);
    inputs.check(subject, item, asked.query());
    var defaults = new ArrayList<>(carried.defaults());
    defaults.addAll(unseenCode.check(requireNonNull(recorded.query().recorded())));
    Outcome attempt = subject.code().decide(asked.query(), crashGuard, item.index());
    // One default at a time, so that a decision rests only on those that it has asked for.
    for (Query more;
        (more = refactorings.defaults().supplying(attempt, asked.query(), defaults)) != null; ) {
      asked = asked.with(more);
      attempt = subject.code().decide(more, crashGuard, item.index());
    }
    Outcome outcome = subject.comparable(attempt, "re-running it");
    asked = withoutFigureColumns(item, asked, outcome);
    OlderRecords.Completed completed =
        olderRecords.complete(
            item,
            subject,
            recorded,
            subject.expectingItsWrites(
                item.isStored() ? asked : withOmittedWrites(item, asked, outcome), outcome),
            outcome);
    Example whole =
        item.isStored()
                || schema.decidesQuestionsSeparately()
                || recorded.query().origin() == Query.Origin.PYTHON
            ? completed.example()
            : withOmittedNulls(item, completed.example(), outcome, schema);
    Example example =
        ignored.isEmpty() ? whole : whole.expecting(whole.expectation().ignoring(ignored));
    List<Mismatch> changes =
        compare(
            example,
            outcome,
            query -> subject.code().decide(query, crashGuard, item.index()),
            schema);
    // Beside an exception that comes or goes, the answers that go or come with it say nothing.
    if (changes.size() > 1 && changes.stream().anyMatch(Mismatch::isAboutAnException)) {
      changes.removeIf(change -> !change.isAboutAnException());
    }
    var newQuestions = new ArrayList<String>(0);
    if (schema.decidesQuestionsSeparately()) {
      newQuestions.addAll(
          StepComparison.newQuestions(
              schema.questions().keySet(),
              example.query().questions(),
              requireNonNull(example.query().recorded())));
    } else {
      for (Mismatch change : changes) {
        if (isANewQuestion(change, schema)) {
          newQuestions.add(change.question());
        }
      }
    }
    changes.removeIf(change -> isANewQuestion(change, schema));
    var rerun =
        new RerunDecision(
            item,
            subject,
            recorded,
            example,
            outcome,
            changes,
            newQuestions,
            defaults,
            completed.notCompared());
    if (!changes.isEmpty()) {
      RestorationCheck.requireRestored(rerun);
    }
    if (!ignored.isEmpty()) {
      if (example.expectation().answers().keySet().stream().allMatch(ignored::covers)) {
        throw new RowException("solvi.ignore leaves nothing to compare");
      }

      newQuestions.removeIf(ignored::covers);
    }
    return rerun;
  }

  /** Only its outcome tells which keys a map of answers has. */
  private Example withoutFigureColumns(Baseline.Item item, Example row, Outcome outcome) {
    if (figureFields.isEmpty() || item.isStored()) {
      return row;
    }
    var answers = new LinkedHashMap<>(row.expectation().answers());
    boolean any =
        answers
            .keySet()
            .removeIf(
                column ->
                    figureFields.stream()
                            .anyMatch(
                                field -> Names.key(field.toString()).equals(Names.key(column)))
                        && Names.match(column, outcome.answers().keySet()) == null
                        && !item.unread().apply(column).isMissingNode());
    return any ? row.expecting(Expectation.recorded(answers)) : row;
  }

  private List<Mismatch> compare(
      Example example, Outcome outcome, Function<Query, Outcome> again, SubjectSchema schema) {
    TimedRerun.requireNoNeedOfATime(example, outcome, new TimeExperiment(again, schema));
    List<Mismatch> changes =
        OutcomeComparer.compare(example, outcome, schema, limits.confidenceTolerance());
    return TimedRerun.findsConstants(example.query(), outcome, again)
        ? OutcomeComparer.compare(example, outcome, schema, limits.confidenceTolerance())
        : changes;
  }

  /**
   * A property that the result has gained is such a question. A key that a map has gained is not.
   */
  private static boolean isANewQuestion(Mismatch mismatch, SubjectSchema schema) {
    return mismatch.aspect() == Mismatch.Aspect.EXTRA
        && schema.questions().containsKey(mismatch.question());
  }

  /**
   * A question that a row of a log lacks is not new if other rows have it: its null was left out.
   */
  private Example withOmittedNulls(
      Baseline.Item item, Example row, Outcome outcome, SubjectSchema schema) {
    Map<String, AnswerValue> written = row.expectation().answers();
    List<String> lacking =
        outcome.answers().keySet().stream()
            .filter(
                question ->
                    Names.match(question, written.keySet()) == null
                        && schema.questions().containsKey(question))
            .toList();
    if (lacking.isEmpty() || written.containsKey(MethodAnswers.THROWS)) {
      return row;
    }
    var answers = new LinkedHashMap<>(written);
    lacking.stream()
        .filter(question -> unlogged.isLogged(item, question))
        .forEach(question -> answers.put(question, AnswerValue.of(NullNode.instance)));
    return row.expecting(Expectation.recorded(answers));
  }

  /** Where a log has writes or changes, a row without them had none. */
  private Example withOmittedWrites(Baseline.Item item, Example row, Outcome outcome) {
    Map<String, AnswerValue> written = row.expectation().answers();
    Example whole = row;
    for (String question : List.of(MethodAnswers.WRITES, MethodAnswers.CHANGED)) {
      AnswerValue then = written.get(question);
      boolean now = outcome.answers().containsKey(question);
      if (then == null ? now && unlogged.isLogged(item, question) : then.value().isEmpty()) {
        var answers = new LinkedHashMap<>(whole.expectation().answers());
        answers.compute(question, (key, none) -> now ? AnswerValue.of(Json.object()) : null);
        whole = row.expecting(Expectation.recorded(answers));
      }
    }
    return whole;
  }
}
