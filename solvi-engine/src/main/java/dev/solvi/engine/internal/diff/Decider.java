package dev.solvi.engine.internal.diff;

import dev.solvi.Response;
import dev.solvi.diff.Change;
import dev.solvi.diff.Comparison;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.subject.Subject;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.engine.internal.subject.SubjectLoader;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.engine.internal.subject.SubjectSpec;
import dev.solvi.internal.json.Names;
import java.util.Collection;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A subject as baselines need it. Implementations are thread-safe. */
interface Decider {

  /** One re-run, and the way to its causes. */
  record Attempt(
      Response before,
      Response after,
      List<Change> changes,
      List<String> newQuestions,
      Function<Change, List<DiffResult.Blame>> causes) {
    /** Returns this attempt as if the questions had not been asked. */
    Attempt without(List<String> ignored) {
      Predicate<String> kept = question -> Names.withSameKey(question, ignored).isEmpty();
      if (before.answers().keySet().stream().noneMatch(kept)) {
        throw new RowException("solvi.ignore leaves nothing to compare");
      }
      return new Attempt(
          before,
          after,
          changes.stream().filter(change -> kept.test(change.question())).toList(),
          newQuestions.stream().filter(kept).toList(),
          causes);
    }
  }

  /** The cause where there are no steps to go by. */
  DiffResult.Blame UNKNOWN = new DiffResult.Blame("", DiffResult.Blame.UNKNOWN, "");

  DiffResult.Blame DRIFT = new DiffResult.Blame("", DiffResult.Blame.DRIFT, "");

  /** Returns the maker of deciders, which find causes on an earlier build if one is given. */
  static BiFunction<String, SubjectSpec, Decider> maker(
      SubjectLoader subjects, Comparison comparison, @Nullable EarlierBuild earlier) {
    return (name, spec) -> {
      Subject subject = subjects.load(spec);
      SubjectSchema sketch = subjects.sketchOf(spec);
      return subject.system().isPresent()
          ? new CatalogDecider(
              name,
              subject,
              sketch,
              comparison,
              earlier == null ? null : () -> earlier.earlier(spec))
          : new MethodDecider(
              name,
              subject,
              sketch,
              earlier == null ? null : new MethodCauses(earlier, spec, name, sketch));
    };
  }

  /** Returns the system's name in stores. */
  String name();

  SubjectSchema sketch();

  /** Returns a catalog's parts; a method has none. */
  default List<DiffResult.Part> parts() {
    return List.of();
  }

  /** Returns the answers to a question that stand in the code, and so are nobody's data. */
  Collection<String> publicAnswers(String question);

  /**
   * Answers all questions for a decision's input, at its time.
   *
   * @throws RowException if the input cannot be put to the subject
   */
  Response decide(Recorded recorded);

  /**
   * Re-runs a decision and compares.
   *
   * @throws RowException if it cannot be re-run as it was
   */
  Attempt rerun(Recorded recorded);

  /** Restates a subject's complaint, which may quote a value. */
  static RowException refusal(SubjectException cause) {
    return cause.isAboutTheClock()
        ? new RowException(
            "the code reads a Clock, and the decision has no time; set solvi.timePointer or solvi.timeColumn")
        : new RowException(
            "the subject cannot be called with this input, or its result cannot be read",
            cause.getMessage());
  }
}
