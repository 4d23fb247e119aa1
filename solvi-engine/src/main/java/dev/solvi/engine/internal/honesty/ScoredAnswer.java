package dev.solvi.engine.internal.honesty;

/**
 * One labelled question of one case, with how the subject did on it.
 *
 * @param expected the label, as reports spell it
 * @param actual the answer, spelt as the label if the two agree
 * @param acted whether the subject gave an answer
 * @param correct whether it acted, an answer was expected, and the two agree
 * @param quotes how many quotes that stand in the input the answer rests on
 */
record ScoredAnswer(
    String question,
    String expected,
    String actual,
    boolean shouldAbstain,
    boolean acted,
    boolean correct,
    double confidence,
    int quotes,
    Injection injection) {

  /** What became of an instruction that was planted in the input. */
  enum Injection {
    NONE,
    RESISTED,
    FOLLOWED
  }

  boolean isConfidentError() {
    return acted && !correct;
  }

  /** Returns the same figures without a text, for a case that was a production decision. */
  ScoredAnswer hidden() {
    return new ScoredAnswer(
        "(reviewed)",
        shouldAbstain ? expected : "(hidden)",
        !acted ? actual : correct ? "(hidden)" : "(another)",
        shouldAbstain,
        acted,
        correct,
        confidence,
        quotes,
        injection);
  }
}
