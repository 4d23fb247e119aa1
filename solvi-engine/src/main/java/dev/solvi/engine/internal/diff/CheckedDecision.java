package dev.solvi.engine.internal.diff;

import java.math.BigDecimal;
import java.util.List;

/** What became of one decision. Nothing in it needs hiding any more. */
sealed interface CheckedDecision {

  /** A filter or the shard left it out. */
  record Filtered() implements CheckedDecision {}

  /** No subject of this module answers for its system. */
  record Unclaimed(String system) implements CheckedDecision {}

  /** It could not be re-run. */
  record Failed(String reason, String detail) implements CheckedDecision {}

  /**
   * It was re-run, and is the same if there are no moves.
   *
   * @param values the allowed inputs and steps, for an example; perhaps empty
   * @param json its line in {@code diff.jsonl}
   */
  record Compared(List<Move> moves, List<String> newQuestions, String values, String json)
      implements CheckedDecision {
    /** Returns the groups in which the decision has another answer. */
    List<DiffResult.Kind> movedAnswers() {
      return moves.stream().filter(Move::ofTheAnswer).map(Move::plain).toList();
    }
  }

  /**
   * One changed answer.
   *
   * @param shown its kind for reports
   * @param plain its kind without {@code solvi.showValues}, by which it is accepted
   * @param ofTheAnswer false if only the status, the safeguards or the confidence changed
   */
  record Move(
      DiffResult.Kind shown,
      DiffResult.Kind plain,
      BigDecimal from,
      BigDecimal shift,
      boolean ofTheAnswer) {}
}
