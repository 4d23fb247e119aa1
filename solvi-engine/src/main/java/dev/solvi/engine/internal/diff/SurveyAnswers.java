package dev.solvi.engine.internal.diff;

import dev.solvi.engine.internal.source.Baseline;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What some rows say to {@link SurveyQuestions}.
 *
 * @param loggedAnswers the keys of the questions that any row answers, for each table by its name
 *     and for all logs together; null if that was not asked
 */
record SurveyAnswers(
    Map<SoughtInput, InputHistory> histories,
    Map<SurveyQuestions.Times, Times> times,
    @Nullable Map<String, Set<String>> loggedAnswers) {
  static final SurveyAnswers NONE = new SurveyAnswers(Map.of(), Map.of(), null);

  /**
   * Counts the rows that have a time.
   *
   * @param having those that have the input
   * @param earliest the time of the earliest of those
   * @param lackingBefore those before the cut that lack it
   */
  record Times(long rows, long having, long earliest, long lackingBefore) {
    static final Times NONE = new Times(0, 0, Long.MAX_VALUE, 0);

    Times plus(Times other) {
      return new Times(
          rows + other.rows,
          having + other.having,
          Math.min(earliest, other.earliest),
          lackingBefore + other.lackingBefore);
    }
  }

  /** Adds what the rows that follow say, or the answers to other questions. */
  SurveyAnswers then(SurveyAnswers later) {
    return new SurveyAnswers(
        Merged.map(histories, later.histories, InputHistory::then),
        Merged.map(times, later.times, Times::plus),
        loggedAnswers == null || later.loggedAnswers == null
            ? loggedAnswers == null ? later.loggedAnswers : loggedAnswers
            : Merged.map(loggedAnswers, later.loggedAnswers, Merged::set));
  }

  /** Returns what a row's logged answers count for. A table speaks only for itself. */
  static String scopeOf(Baseline.Item item) {
    return item.part().isATable() ? String.valueOf(item.part().name()) : "";
  }
}
