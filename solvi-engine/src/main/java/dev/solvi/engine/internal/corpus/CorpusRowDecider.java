package dev.solvi.engine.internal.corpus;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.engine.internal.compare.OutcomeComparer;
import dev.solvi.engine.internal.compare.TimeExperiment;
import dev.solvi.engine.internal.model.AnswerWords;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Expectation;
import dev.solvi.engine.internal.model.Mismatch;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.model.StackTraces;
import dev.solvi.engine.internal.model.Tolerance;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.run.GuardedSubject;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.diff.PathDifference;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.TypedText;
import dev.solvi.internal.json.ValuePath;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decides the rows of a corpus, and gives their answers in the form in which they are pinned. */
record CorpusRowDecider(GuardedSubject subject, Tolerance tolerance, CrashGuard crashGuard) {
  /**
   * Returns an outcome that has answers. An exception of the user's code is one like any other.
   *
   * @throws RowException if there is nothing to pin, as the input does not fit or the JVM barely
   *     survived it
   */
  Outcome decide(Query query, int item) {
    Outcome outcome = subject.decide(query, crashGuard, item);
    if (outcome instanceof Outcome.Failed failed
        && failed.reason() == Outcome.Failed.Reason.UNANSWERED) {
      throw RowException.unanswered(failed.problem());
    }
    if (outcome instanceof Outcome.Failed failed
        && failed.reason() != Outcome.Failed.Reason.ERROR) {
      throw failed.reason() == Outcome.Failed.Reason.UNUSABLE
          ? new RowException("the subject cannot be asked", failed.problem())
          : new RowException(
              (failed.reason() == Outcome.Failed.Reason.LIVE ? "it " : "") + failed.problem());
    }
    if (outcome instanceof Outcome.Failed || outcome.thrown() instanceof LinkageError) {
      throw new RowException(
          "it ended in an error", StackTraces.describe(requireNonNull(outcome.thrown())));
    }
    if (outcome instanceof Outcome.Refused refused && refused.thrown() == null) {
      throw new RowException("the state does not fit", refused.problem().getMessage());
    }
    return outcome;
  }

  List<Mismatch> compare(Example row, Outcome outcome) {
    return OutcomeComparer.compare(row, outcome, subject.schema());
  }

  /** Whether a row has no time, and would get other answers at another. */
  boolean needsATime(Example row, Outcome outcome, int item) {
    return new TimeExperiment(query -> subject.decide(query, crashGuard, item), subject.schema())
        .matters(pinned(row, outcome), outcome);
  }

  /** Returns the row as it is once an outcome has been pinned. */
  Example pinned(Example row, Outcome outcome) {
    return row.expecting(Expectation.pinned(outcome.answers(), tolerance));
  }

  ObjectNode written(Outcome outcome) {
    ObjectNode answers = Json.object();
    outcome
        .answers()
        .forEach(
            (question, answer) -> {
              AnswerValue kept = tolerance.ignored().removeFrom(ValuePath.of(question), answer);
              if (!tolerance.ignored().covers(question)) {
                answers.set(question, TypedText.answer(spelt(question, kept)));
              }
            });
    return answers;
  }

  /** Returns an answer with the word for an abstention; a missing node if there is none. */
  JsonNode spelt(String question, @Nullable AnswerValue answer) {
    if (answer == null) {
      return MissingNode.getInstance();
    }
    boolean word =
        answer.isAbstention()
            && AnswerWords.abstainMeansNoAnswer(subject.schema().options(question));
    return word ? TextNode.valueOf(AnswerWords.ABSTAIN) : answer.value();
  }

  /** Words mismatches. An exception stands in for the answers that it took away, or gave way to. */
  String describe(List<Mismatch> mismatches) {
    Mismatch thrown =
        mismatches.stream().filter(Mismatch::isAboutAnException).findAny().orElse(null);
    String before = thrown == null ? "(none)" : exception(thrown.expectedValue());
    String after = thrown == null ? "(none)" : exception(thrown.actualValue());
    if (thrown != null && mismatches.size() == 1) {
      return before + " -> " + after;
    }
    return mismatches.stream()
        .filter(mismatch -> !mismatch.isAboutAnException())
        .flatMap(mismatch -> differences(mismatch).stream())
        .map(at -> at.path() + " " + describe(at, before, after))
        .distinct()
        .collect(joining(", "));
  }

  /** Returns the places of a mismatch at which the values are further apart than is tolerated. */
  List<PathDifference> differences(Mismatch mismatch) {
    Expectation pinned = Expectation.pinned(Map.of(), tolerance);
    List<PathDifference> all =
        PathDifference.between(mismatch.question(), mismatch.expected(), mismatch.actual());
    List<PathDifference> beyond =
        all.stream()
            .filter(at -> !pinned.matcher(at.path()).agree(at.beforeValue(), at.afterValue()))
            .toList();
    return beyond.isEmpty() ? all : beyond;
  }

  private String describe(PathDifference at, String noneBefore, String noneAfter) {
    String question = at.path().segments().get(0).name();
    JsonNode to = spelt(question, at.after());
    JsonNode from = AnswerWords.spelledLike(to, spelt(question, at.before()));
    return (from.isMissingNode() ? noneBefore : JsonWriter.brief(from))
        + " -> "
        + (to.isMissingNode() ? noneAfter : JsonWriter.brief(to));
  }

  private static String exception(JsonNode type) {
    return type.isMissingNode()
        ? "(none)"
        : "throws " + type.asText().substring(type.asText().lastIndexOf('.') + 1);
  }
}
