package dev.solvi.regions.internal.smt;

import dev.solvi.regions.internal.term.Variable;
import java.util.Collection;
import java.util.Map;

/** Conditions in a form that Z3 reads. */
public interface SmtProblem {
  String script();

  /** Returns the names of the unknowns that a solution is read from. */
  Collection<String> unknowns();

  /** Returns the variables' values, from those of the unknowns as SMT-LIB writes them. */
  Map<Variable, Object> read(Map<String, String> solution);
}
