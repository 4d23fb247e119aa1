package dev.solvi.engine.internal.diff;

import java.math.BigDecimal;
import java.util.List;
import java.util.Set;

/** What became of one decision. Nothing in it needs hiding any more. */
sealed interface DecisionFinding {
  /** A filter or the shard left it out. */
  record Filtered() implements DecisionFinding {}

  /** No subject of this module answers for its system. */
  record Unclaimed(String system) implements DecisionFinding {}

  /** It could not be re-run. */
  record Failed(String reason, String detail) implements DecisionFinding {}

  /**
   * It was re-run, and is the same if there are no changes.
   *
   * @param values the allowed inputs and steps, for an example; perhaps empty
   * @param json its line in {@code diff.jsonl}
   */
  record Compared(
      List<Change> changes,
      List<String> newQuestions,
      UnansweredQuestions.InOneDecision answered,
      String values,
      String json)
      implements DecisionFinding {
    /** Returns the kinds of change in which the decision has another answer. */
    List<Acceptance.Key> movedAnswers() {
      return changes.stream().filter(Change::movesTheValue).map(Change::key).toList();
    }

    /** Returns the entries that the accept file needs for this decision to pass. */
    Set<Acceptance.Key> keys() {
      return Set.copyOf(changes.stream().map(Change::key).toList());
    }
  }

  /**
   * One mismatch, as reports may have it.
   *
   * @param key its kind without {@code solvi.showValues}, by which it is accepted
   * @param showsValues whether its kind has values that only {@code solvi.showValues} lets out
   * @param movesTheValue false if only the status, the safeguards or the confidence changed
   */
  record Change(
      ChangeKind kind,
      Acceptance.Key key,
      boolean showsValues,
      BigDecimal from,
      BigDecimal shift,
      boolean movesTheValue) {}
}
