package dev.solvi.regions.internal.input;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.ProgramException;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Terms;
import dev.solvi.regions.internal.term.Variable;
import java.util.Map;

/**
 * A reference that may be null though nothing says so. It is built as if it were not, and the run
 * branches on null only if the code needs to know.
 */
record UntestedNullInput(Variable absent, SymbolicInput content) implements SymbolicInput {
  @Override
  public ConcolicValue build(SymbolicMachine machine) {
    try {
      return ConcolicValue.orNull(content.build(machine), Terms.of(absent), machine);
    } catch (ProgramException refusal) {
      machine.require(Terms.of(absent), refusal::exception);
      return ConcolicValue.NULL;
    }
  }

  @Override
  public JsonNode json(Assignment input) {
    return (Boolean) input.get(absent) ? NullNode.instance : content.json(input);
  }

  @Override
  public String source(Assignment input, JavaLiterals literals) {
    return (Boolean) input.get(absent) ? "null" : content.source(input, literals);
  }

  @Override
  public boolean read(JsonNode value, Map<Variable, Object> values) {
    boolean none = SymbolicInputLocation.isAbsent(value);
    values.put(absent, none);
    return none || content.read(value, values);
  }

  @Override
  public boolean mayBeRefused(SymbolicMachine machine) {
    return content.mayBeRefused(machine);
  }
}
