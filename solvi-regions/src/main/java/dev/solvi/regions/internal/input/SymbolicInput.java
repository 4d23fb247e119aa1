package dev.solvi.regions.internal.input;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Variable;
import java.util.Map;
import java.util.function.Supplier;

/** One place in the input. */
public interface SymbolicInput {
  /** Builds the value that the code gets. */
  ConcolicValue build(SymbolicMachine machine);

  /** Returns the value as a case has it. */
  JsonNode json(Assignment input);

  /** Returns the Java expression for the value. */
  String source(Assignment input, JavaLiterals literals);

  /**
   * Adds what a case's value says of the variables, or returns false if it is outside the domain.
   */
  boolean read(JsonNode value, Map<Variable, Object> values);

  /** Whether building the value runs code that may refuse it, so that this cannot be put off. */
  default boolean mayBeRefused(SymbolicMachine machine) {
    return false;
  }

  /** Opens a slot that takes decisions only once the code looks at it, if it can wait. */
  static ConcolicValue lazyIfSafe(
      SymbolicInput input, SymbolicMachine machine, Supplier<ConcolicValue> supplier) {
    return input.mayBeRefused(machine) ? supplier.get() : ConcolicValue.lazy(supplier);
  }
}
