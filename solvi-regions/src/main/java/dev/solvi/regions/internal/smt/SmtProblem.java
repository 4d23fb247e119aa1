package dev.solvi.regions.internal.smt;

import dev.solvi.regions.internal.term.Variable;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Conditions in a form that Z3 reads. */
public interface SmtProblem {
  String script();

  /**
   * Returns the variables' values in a solution.
   *
   * @param solution gives a constant's value by its name, or null if any value will do
   */
  Map<Variable, Object> read(Function<String, @Nullable String> solution);
}
