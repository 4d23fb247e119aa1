package dev.solvi.regions.internal.input;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.internal.json.Json;
import dev.solvi.regions.internal.machine.Machine;
import dev.solvi.regions.internal.machine.Value;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Variable;
import java.util.Map;

/** A record or a bean. */
record Composite(Recipe recipe, Map<String, Slot> members) implements Slot {
  private Slot member(String name) {
    return requireNonNull(members.get(name));
  }

  @Override
  public Value open(Machine machine) {
    return recipe.make(machine, name -> member(name).open(machine));
  }

  @Override
  public JsonNode json(Assignment input) {
    ObjectNode object = Json.object();
    members.forEach((name, member) -> object.set(name, member.json(input)));
    return object;
  }

  @Override
  public String source(Assignment input, Literals literals) {
    return recipe.source(literals, name -> member(name).source(input, literals));
  }

  @Override
  public boolean read(JsonNode value, Map<Variable, Object> values) {
    return (value.isObject() || members.isEmpty())
        && members.entrySet().stream()
            .allMatch(
                member -> member.getValue().read(Place.member(value, member.getKey()), values));
  }

  @Override
  public boolean mayBeRefused(Machine machine) {
    return !recipe.onlyStores(machine)
        || members.values().stream().anyMatch(member -> member.mayBeRefused(machine));
  }
}
