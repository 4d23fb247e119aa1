package dev.solvi.engine.internal.diff;

import dev.solvi.engine.internal.compare.OutcomeComparer;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Expectation;
import dev.solvi.engine.internal.model.Mismatch;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.run.GuardedSubject;
import dev.solvi.engine.internal.source.Baseline;
import dev.solvi.engine.internal.subject.Steps;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.json.ValuePath;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Judges the questions that no row of a log or an export answers. A store has every answer, so
 * there the code has gained them. Here they may just as well have been left out, and only the
 * earlier build can tell. Thread-safe.
 */
final class UnloggedAnswers {
  private record Asked(String system, List<String> questions) {}

  private final BaselineSurvey survey;
  private final @Nullable EarlierBuild earlier;
  private final CrashGuard crashGuard;
  private final Map<Asked, Set<String>> stepsBehind = new ConcurrentHashMap<>();

  UnloggedAnswers(BaselineSurvey survey, @Nullable EarlierBuild earlier, CrashGuard crashGuard) {
    this.survey = survey;
    this.earlier = earlier;
    this.crashGuard = crashGuard;
  }

  /** Whether any row of a decision's log answers a question. */
  boolean isLogged(Baseline.Item item, String question) {
    crashGuard.enter(CrashGuard.IDLE); // the log may have to be read through
    return survey.isLogged(item, question);
  }

  /**
   * Returns a re-run in which each such answer is compared with the earlier build's, is known to be
   * new, or counts as not compared.
   *
   * @param again re-runs the decision as if it had been recorded so
   */
  RerunDecision settle(RerunDecision rerun, Function<Example, RerunDecision> again) {
    if (rerun.newQuestions().isEmpty()
        || rerun.item().isStored()
        || rerun.asRecorded().query().origin() == Query.Origin.PYTHON) {
      return rerun;
    }
    var lacking = new ArrayList<>(rerun.newQuestions());
    if (rerun.subject().schema().decidesQuestionsSeparately()) {
      lacking.removeAll(stepsBehindTheAnswers(rerun));
    }
    if (!lacking.isEmpty()) {
      crashGuard.enter(CrashGuard.IDLE);
      lacking.removeIf(survey::isLoggedAnywhere); // it is compared in the rows that have it
    }
    if (earlier == null || lacking.isEmpty()) {
      return notComparing(lacking, rerun);
    }

    GuardedSubject code = earlier.earlier(rerun.subject().spec());
    Outcome then = earlier.decideAll(code, rerun, crashGuard);
    if (!(then instanceof Outcome.Answered)) {
      return notComparing(lacking, rerun);
    }
    lacking.retainAll(then.answers().keySet());
    if (lacking.isEmpty() || !givesTheRest(then, rerun)) {
      return notComparing(lacking, rerun);
    }
    var answers = new LinkedHashMap<>(rerun.asRecorded().expectation().answers());
    lacking.forEach(question -> answers.put(question, then.answers().get(question)));
    return again.apply(rerun.asRecorded().expecting(Expectation.recorded(answers)));
  }

  private static boolean givesTheRest(Outcome then, RerunDecision rerun) {
    return OutcomeComparer.compare(rerun.example(), then, rerun.subject().schema()).stream()
        .allMatch(mismatch -> mismatch.aspect() == Mismatch.Aspect.EXTRA);
  }

  /** An answer of null is as good as compared, since a log has nothing in its place either. */
  private static RerunDecision notComparing(List<String> questions, RerunDecision rerun) {
    var paths = new ArrayList<>(rerun.notCompared());
    for (String question : questions) {
      AnswerValue now = rerun.outcome().answers().get(question);
      if (now == null || !now.value().isNull()) {
        paths.add(ValuePath.of(question));
      }
    }
    return rerun.notComparing(paths);
  }

  /** A question that another builds on is compared through that one, like any step. */
  private Set<String> stepsBehindTheAnswers(RerunDecision rerun) {
    return stepsBehind.computeIfAbsent(
        new Asked(rerun.subject().name(), rerun.example().query().questions()),
        asked -> {
          List<Steps.Declared> steps =
              rerun.subject().code().capability(Steps.class).map(Steps::steps).orElse(List.of());
          var reached = new HashSet<String>();
          for (var open = new ArrayDeque<>(asked.questions); !open.isEmpty(); ) {
            String name = open.remove();
            if (reached.add(name)) {
              steps.stream()
                  .filter(step -> step.name().equals(name))
                  .forEach(step -> open.addAll(step.reads()));
            }
          }
          return reached;
        });
  }
}
