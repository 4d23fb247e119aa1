package dev.solvi.engine.internal.diff;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.solvi.engine.internal.source.Baseline;
import dev.solvi.internal.json.Names;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What is known of the whole baseline, whatever the filters and the slice. Each question is asked
 * once, when a decision first raises it, which in many diffs none does. Thread-safe.
 */
final class BaselineSurvey {
  private final @Nullable Function<SurveyQuestions, SurveyAnswers> source;
  private volatile SurveyAnswers known;
  private SurveyQuestions unanswered = SurveyQuestions.NONE;

  /** The source answers what is not known yet. Without one, that throws {@link SurveyNeeded}. */
  BaselineSurvey(SurveyAnswers known, @Nullable Function<SurveyQuestions, SurveyAnswers> source) {
    this.known = known;
    this.source = source;
  }

  /** Returns the histories of these inputs, among others. */
  Map<SoughtInput, InputHistory> histories(List<SoughtInput> inputs) {
    if (!known.histories().keySet().containsAll(inputs)) {
      ask(new SurveyQuestions(Set.copyOf(inputs), Set.of(), false));
    }
    return known.histories();
  }

  SurveyAnswers.Times times(SoughtInput input, long cut) {
    var question = new SurveyQuestions.Times(input, cut);
    if (!known.times().containsKey(question)) {
      ask(new SurveyQuestions(Set.of(), Set.of(question), false));
    }
    return requireNonNull(known.times().get(question));
  }

  /**
   * Whether any row of a log, or of a row's own table, answers a question. Many logs leave nulls
   * out, and there a question that one row lacks is no new question: its answer was null.
   */
  boolean isLogged(Baseline.Item item, String question) {
    return loggedAnswers()
        .getOrDefault(SurveyAnswers.scopeOf(item), Set.of())
        .contains(Names.key(question));
  }

  /** Does the same for all of the baseline's logs and tables together. */
  boolean isLoggedAnywhere(String question) {
    String key = Names.key(question);
    return loggedAnswers().values().stream().anyMatch(scope -> scope.contains(key));
  }

  private Map<String, Set<String>> loggedAnswers() {
    if (known.loggedAnswers() == null) {
      ask(new SurveyQuestions(Set.of(), Set.of(), true));
    }
    return requireNonNull(known.loggedAnswers());
  }

  /** Another thread may have asked some of it meanwhile. */
  private synchronized void ask(SurveyQuestions wanted) {
    SurveyAnswers soFar = known;
    var open =
        new SurveyQuestions(
            without(wanted.histories(), soFar.histories()),
            without(wanted.times(), soFar.times()),
            wanted.loggedAnswers() && soFar.loggedAnswers() == null);
    if (open.equals(SurveyQuestions.NONE)) {
      return;
    } else if (source == null) {
      unanswered = unanswered.plus(open);
      throw new SurveyNeeded();
    }
    known = soFar.then(source.apply(open));
  }

  /** Throws again if a decision has gone without an answer, whoever caught that then. */
  synchronized void requireAllAnswered() {
    if (!unanswered.equals(SurveyQuestions.NONE)) {
      throw new SurveyNeeded();
    }
  }

  synchronized SurveyQuestions unanswered() {
    return unanswered;
  }

  private static <T> Set<T> without(Set<T> wanted, Map<T, ?> answered) {
    return wanted.stream().filter(each -> !answered.containsKey(each)).collect(toSet());
  }
}
