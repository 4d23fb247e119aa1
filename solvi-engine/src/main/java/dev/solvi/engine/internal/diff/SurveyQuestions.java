package dev.solvi.engine.internal.diff;

import java.util.Set;

/**
 * What decisions need to know of the whole baseline.
 *
 * @param histories the inputs of which to say in which rows they occur
 * @param times those of which to say at which times
 * @param loggedAnswers whether to say which questions any row answers
 */
record SurveyQuestions(Set<SoughtInput> histories, Set<Times> times, boolean loggedAnswers) {
  static final SurveyQuestions NONE = new SurveyQuestions(Set.of(), Set.of(), false);

  /** Asks about an input before and after a time, in milliseconds. */
  record Times(SoughtInput input, long cut) {}

  SurveyQuestions plus(SurveyQuestions other) {
    return new SurveyQuestions(
        Merged.set(histories, other.histories),
        Merged.set(times, other.times),
        loggedAnswers || other.loggedAnswers);
  }
}
