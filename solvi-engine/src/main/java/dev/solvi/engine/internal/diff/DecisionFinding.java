package dev.solvi.engine.internal.diff;

import dev.solvi.engine.internal.diff.impact.Amounts;
import dev.solvi.engine.internal.diff.impact.ImpactSample;
import dev.solvi.internal.json.ValuePath;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What became of one decision. Nothing in it needs hiding any more. */
sealed interface DecisionFinding {
  /** A filter left it out. */
  record Filtered() implements DecisionFinding {}

  /** No subject of this module answers for its system. */
  record Unclaimed(String system) implements DecisionFinding {}

  /**
   * It could not be re-run.
   *
   * @param cell the address of the cell at fault, if that is known; else empty
   */
  record Failed(String reason, String detail, String cell) implements DecisionFinding {
    Failed(String reason, String detail) {
      this(reason, detail, "");
    }
  }

  /**
   * It was re-run, and is the same if there are no changes.
   *
   * @param defaults the inputs that {@code solvi.defaults} has supplied
   * @param notCompared the paths of the outcome that its record lacks
   * @param sample what it adds to the figures; its data is hidden only when they are reported
   */
  record Compared(
      Difference difference,
      List<String> newQuestions,
      UnansweredQuestions.InOneDecision answered,
      List<String> defaults,
      List<String> notCompared,
      ImpactSample sample)
      implements DecisionFinding {
    List<Change> changes() {
      return difference.changes();
    }
  }

  /**
   * How a decision differs from its record.
   *
   * @param values the allowed inputs and steps, for an example; perhaps empty
   * @param json its line in {@code diff.jsonl}
   * @param version that of the application which made the decision; perhaps empty
   */
  record Difference(
      List<Change> changes, Set<Unstable> unstable, String values, String json, String version) {
    static final Difference NONE = new Difference(List.of(), Set.of(), "", "", "");

    /** Returns the kinds of change in which the decision has another answer, without its values. */
    List<ChangeKind> movedAnswers() {
      return changes.stream().filter(Change::movesTheValue).map(Change::plainKind).toList();
    }

    /** Returns it with the reason, if any, why each kind of change is accepted. */
    Difference judged(Function<Acceptance.Key, @Nullable String> reasons) {
      List<Change> judged = changes.stream().map(it -> it.because(reasons.apply(it.key))).toList();
      return new Difference(judged, unstable, values, json, version);
    }

    /** Whether it has no change that is not accepted. */
    boolean isAccepted() {
      for (Change change : changes) {
        if (change.reason() == null) {
          return false;
        }
      }
      return true;
    }
  }

  /** A path at which two runs of the same code differ. */
  record Unstable(String system, String path) {
    boolean covers(ChangeKind kind) {
      return system.equals(kind.system())
          && ValuePath.parse(path).covers(ValuePath.parse(kind.question()));
    }
  }

  /**
   * The changes of one kind in one decision, as reports may have them.
   *
   * @param key its kind without {@code solvi.showValues}, by which it is accepted
   * @param reason why it is accepted; null if it is not
   * @param showsValues whether its kind has values that only {@code solvi.showValues} lets out
   * @param movesTheValue false if only the status, the safeguards or the confidence changed
   * @param currency that of its numbers, as {@link Amounts} has it; never shown
   */
  record Change(
      ChangeKind kind,
      Acceptance.Key key,
      @Nullable String reason,
      boolean showsValues,
      BigDecimal from,
      BigDecimal shift,
      boolean movesTheValue,
      String currency) {
    ChangeKind plainKind() {
      return new ChangeKind(key.system(), key.question(), key.before(), key.after(), kind.causes());
    }

    private Change because(@Nullable String accepted) {
      return new Change(kind, key, accepted, showsValues, from, shift, movesTheValue, currency);
    }

    Change plus(Change other) {
      return new Change(
          kind,
          key,
          reason,
          showsValues,
          from.add(other.from),
          shift.add(other.shift),
          movesTheValue,
          Amounts.joined(currency, other.currency));
    }
  }
}
