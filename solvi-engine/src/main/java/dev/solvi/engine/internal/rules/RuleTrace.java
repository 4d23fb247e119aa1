package dev.solvi.engine.internal.rules;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** How one decision went through its subject's tables. */
public interface RuleTrace {
  /** The key under which a stored decision has {@link #note}. */
  String NOTE = "solvi.rules";

  /**
   * A value with the constants that it is held against.
   *
   * @param value null if it is not known
   */
  record Compared(@Nullable Object value, List<?> constants) {}

  /** Returns the rules of all the subject's tables, as the same list each time. */
  List<TableRule> all();

  List<TableRule> matched();

  List<Compared> comparisons();

  /** Returns what a store keeps, so that a diff can name a rule without the earlier build. */
  JsonNode note();

  /**
   * Returns the edits behind a question's answer, as far as an earlier run's note tells.
   *
   * @param mayDiffer false for a question that is known to have kept its answer
   */
  List<RuleEdit> editsSince(JsonNode note, String question, Predicate<String> mayDiffer);
}
