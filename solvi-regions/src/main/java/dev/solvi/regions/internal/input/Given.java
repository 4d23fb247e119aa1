package dev.solvi.regions.internal.input;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.regions.internal.machine.Machine;
import dev.solvi.regions.internal.machine.Value;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Variable;
import java.util.Map;

/** An object that the run is to know again as this place of the input. */
record Given(String place, Slot content) implements Slot {
  @Override
  public Value open(Machine machine) {
    Value value = content.open(machine);
    return value.isClosed()
        ? Value.lazy(() -> known(machine, value.open()))
        : known(machine, value);
  }

  private Value known(Machine machine, Value value) {
    machine.effects().watch(place, value.object());
    return machine.givens().from(place, value);
  }

  @Override
  public JsonNode json(Assignment input) {
    return content.json(input);
  }

  @Override
  public String source(Assignment input, Literals literals) {
    return content.source(input, literals);
  }

  @Override
  public boolean read(JsonNode value, Map<Variable, Object> values) {
    return content.read(value, values);
  }

  @Override
  public boolean mayBeRefused(Machine machine) {
    return content.mayBeRefused(machine);
  }
}
