package dev.solvi.regions.internal.input;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Variable;
import java.util.Map;
import java.util.function.Supplier;

/** A part of the input, expressed in variables. Each implementation handles one kind of type. */
public interface SymbolicInput {
  /** Builds the value that the code gets. */
  ConcolicValue build(SymbolicMachine machine);

  /** Returns the value as a case's JSON. */
  JsonNode json(Assignment input);

  /** Returns the Java expression for the value. */
  String source(Assignment input, JavaLiterals literals);

  /** Adds a case's values for the variables, or returns false if they are outside the domain. */
  boolean read(JsonNode value, Map<Variable, Object> values);

  /** Whether building the value runs code that may throw, so that it cannot be deferred. */
  default boolean mayBeRefused(SymbolicMachine machine) {
    return false;
  }

  /** Defers building a value, and the branches that this takes, unless it may be refused. */
  static ConcolicValue lazyIfSafe(
      SymbolicInput input, SymbolicMachine machine, Supplier<ConcolicValue> supplier) {
    return input.mayBeRefused(machine) ? supplier.get() : ConcolicValue.lazy(supplier);
  }
}
