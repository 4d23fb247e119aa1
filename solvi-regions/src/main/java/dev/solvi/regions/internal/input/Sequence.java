package dev.solvi.regions.internal.input;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.json.Json;
import dev.solvi.regions.internal.library.InputList;
import dev.solvi.regions.internal.machine.Machine;
import dev.solvi.regions.internal.machine.Value;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Terms;
import dev.solvi.regions.internal.term.Variable;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A list or an array of a bounded length. */
record Sequence(Variable count, List<Slot> elements, Class<?> type) implements Slot {
  @Override
  public Value open(Machine machine) {
    machine.givens().count(count);
    var list = new InputList(machine, Terms.of(count), index -> elements.get(index).open(machine));
    if (type.isArray()) {
      return Slot.whenNeeded(this, machine, () -> array(machine, list.size()));
    }
    return Value.of(mayBeRefused(machine) || !type.isInstance(list) ? new ArrayList<>(list) : list);
  }

  private Value array(Machine machine, int length) {
    Object array = Array.newInstance(type.getComponentType(), length);
    IntStream.range(0, length)
        .forEach(i -> machine.heap().setElement(array, i, elements.get(i).open(machine)));
    return machine.heap().made(array);
  }

  private List<Slot> present(Assignment input) {
    return elements.subList(0, (Integer) input.get(count));
  }

  @Override
  public JsonNode json(Assignment input) {
    return Json.array()
        .addAll(present(input).stream().map(element -> element.json(input)).toList());
  }

  @Override
  public String source(Assignment input, Literals literals) {
    return literals.container(
        type, present(input).stream().map(element -> element.source(input, literals)).toList());
  }

  @Override
  public boolean read(JsonNode value, Map<Variable, Object> values) {
    values.put(count, value.size());
    return value.isArray()
        && count.admits(value.size())
        && IntStream.range(0, value.size())
            .allMatch(i -> elements.get(i).read(value.get(i), values));
  }

  @Override
  public boolean mayBeRefused(Machine machine) {
    return elements.stream().anyMatch(element -> element.mayBeRefused(machine));
  }
}
