package dev.solvi.regions.internal.input;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.json.Json;
import dev.solvi.regions.internal.library.SymbolicList;
import dev.solvi.regions.internal.machine.Abstraction;
import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Terms;
import dev.solvi.regions.internal.term.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** A list or an array of a bounded length. */
record ListInput(Variable count, List<SymbolicInput> elements, Class<?> type)
    implements SymbolicInput {
  @Override
  public ConcolicValue build(SymbolicMachine machine) {
    List<Supplier<ConcolicValue>> items =
        elements.stream().<Supplier<ConcolicValue>>map(each -> () -> each.build(machine)).toList();
    ConcolicValue standIn =
        machine
            .abstraction()
            .standInFor(new Abstraction.InputList(count, type, items, mayBeRefused(machine)));
    if (standIn != null) {
      return standIn;
    }
    machine.inputs().count(count);
    IntFunction<ConcolicValue> element = index -> elements.get(index).build(machine);
    var list = new SymbolicList(machine, Terms.of(count), element);
    if (type.isArray()) {
      return SymbolicInput.lazyIfSafe(
          this, machine, () -> machine.heap().newArray(type, list.size(), element));
    }
    return ConcolicValue.of(
        mayBeRefused(machine) || !type.isInstance(list) ? new ArrayList<>(list) : list);
  }

  private List<SymbolicInput> present(Assignment input) {
    return elements.subList(0, (Integer) input.get(count));
  }

  @Override
  public JsonNode json(Assignment input) {
    return Json.array()
        .addAll(present(input).stream().map(element -> element.json(input)).toList());
  }

  @Override
  public String source(Assignment input, JavaLiterals literals) {
    return literals.container(
        literals.changesLists() && !type.isArray() ? ArrayList.class : type,
        present(input).stream().map(element -> element.source(input, literals)).toList());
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
  public boolean mayBeRefused(SymbolicMachine machine) {
    return elements.stream().anyMatch(element -> element.mayBeRefused(machine));
  }
}
