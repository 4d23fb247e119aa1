package dev.solvi.engine.internal.rules;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Supplier;

/** One version of a file of rules. */
public interface RuleFile {
  /**
   * A number or a text that stands in the logic.
   *
   * @param comparedBy the operator to its left, such as {@code >=}; empty if there is none
   */
  record Constant(String text, boolean isNumber, String comparedBy) {}

  /**
   * The file with one small change.
   *
   * @param step the decision that has it
   * @param key tells it from the step's other mutants, and outlasts edits elsewhere
   */
  record Mutation(
      String step, String key, Kind kind, int line, String change, Supplier<byte[]> content) {
    /** What is changed. */
    public enum Kind {
      BOUNDARY,
      GUARD,
      CONSTANT,
      RESULT,
      RULE
    }
  }

  /** The differences between two versions. */
  interface Edits {
    List<RuleEdit> list();

    /** Returns the earlier version with the edits at some indexes. */
    byte[] hybrid(IntPredicate chosen);
  }

  /** Returns a text that changes with the logic, but not with layout, diagrams or comments. */
  String logic();

  List<Constant> constants();

  List<Mutation> mutations();

  /** Takes an earlier version, which the same format has read. */
  Edits since(RuleFile earlier);
}
