package dev.solvi.regions.internal.input;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.internal.json.Json;
import dev.solvi.regions.internal.library.SymbolicMap;
import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import dev.solvi.regions.internal.term.Variable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A map that the code goes through or counts. Like a list it has a bounded number of entries, in
 * any order. One whose key an earlier one has is left out.
 */
record TraversedMapInput(Variable count, List<Slot> slots) implements SymbolicInput {
  /** The inputs for one entry. */
  record Slot(ScalarInput key, SymbolicInput value) {}

  @Override
  public ConcolicValue build(SymbolicMachine machine) {
    return SymbolicInput.lazyIfSafe(
        this, machine, () -> ConcolicValue.of(new SymbolicMap(machine, content(machine))));
  }

  private SymbolicMap.Content content(SymbolicMachine machine) {
    machine.inputs().count(count);
    Term size = Terms.of(count);
    var entries = new ArrayList<Map.Entry<ConcolicValue, ConcolicValue>>();
    var content =
        new SymbolicMap.Content() {
          @Override
          public Optional<ConcolicValue> find(ConcolicValue key) {
            return entries.stream()
                .filter(entry -> machine.decide(machine.library().equal(key, entry.getKey())))
                .map(Map.Entry::getValue)
                .findFirst();
          }

          @Override
          public List<Map.Entry<ConcolicValue, ConcolicValue>> entries() {
            return entries;
          }
        };
    for (int i = 0; i < slots.size() && machine.decide(Conditions.less(Terms.of(i), size)); i++) {
      ConcolicValue key = slots.get(i).key().build(machine);
      if (content.find(key).isEmpty()) {
        entries.add(Map.entry(key, slots.get(i).value().build(machine)));
      }
    }
    machine.inputs().metTheLimitOf(size);
    return content;
  }

  private List<Slot> present(Assignment input) {
    var keys = new HashSet<Object>();
    return slots.subList(0, (Integer) input.get(count)).stream()
        .filter(slot -> keys.add(input.get(slot.key().variable())))
        .toList();
  }

  @Override
  public JsonNode json(Assignment input) {
    ObjectNode object = Json.object();
    present(input)
        .forEach(slot -> object.set(slot.key().json(input).asText(), slot.value().json(input)));
    return object;
  }

  @Override
  public String source(Assignment input, JavaLiterals literals) {
    var parts = new ArrayList<String>();
    for (Slot slot : present(input)) {
      parts.add(slot.key().source(input, literals));
      parts.add(slot.value().source(input, literals));
    }
    return literals.map(parts);
  }

  @Override
  public boolean read(JsonNode map, Map<Variable, Object> values) {
    if (!map.isObject() || !count.admits(map.size())) {
      return false;
    }
    values.put(count, map.size());
    int index = 0;
    for (Map.Entry<String, JsonNode> member : Json.members(map)) {
      Slot slot = slots.get(index++);
      if (!slot.key().read(TextNode.valueOf(member.getKey()), values)
          || !slot.value().read(member.getValue(), values)) {
        return false;
      }
    }
    return true;
  }

  @Override
  public boolean mayBeRefused(SymbolicMachine machine) {
    return slots.stream().anyMatch(slot -> slot.value().mayBeRefused(machine));
  }
}
