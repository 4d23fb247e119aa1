package dev.solvi.regions.internal.input;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.internal.json.Json;
import dev.solvi.regions.internal.machine.Machine;
import dev.solvi.regions.internal.machine.Value;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Variable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A record or a bean. */
record Composite(Recipe recipe, Map<String, Slot> members) implements Slot {
  private Slot member(String name) {
    return requireNonNull(members.get(name));
  }

  @Override
  public Value open(Machine machine) {
    Value made =
        machine.construct(
            recipe.constructor(),
            recipe.arguments().stream().map(name -> member(name).open(machine)).toList());
    recipe
        .setters()
        .forEach(
            (name, setter) -> {
              if (setter instanceof Method method) {
                machine.invoke(method, List.of(made, member(name).open(machine)));
              } else {
                machine.heap().set(made.nonNull(), (Field) setter, member(name).open(machine));
              }
            });
    return made;
  }

  @Override
  public JsonNode json(Assignment input) {
    ObjectNode object = Json.object();
    members.forEach((name, member) -> object.set(name, member.json(input)));
    return object;
  }

  @Override
  public String source(Assignment input, Literals literals) {
    var setters = new LinkedHashMap<Member, String>();
    recipe
        .setters()
        .forEach((name, setter) -> setters.put(setter, member(name).source(input, literals)));
    return literals.object(
        recipe.constructor(),
        recipe.arguments().stream().map(name -> member(name).source(input, literals)).toList(),
        setters);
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
    return !machine.onlyStores(recipe.constructor())
        || recipe.setters().values().stream()
            .anyMatch(setter -> setter instanceof Method method && !machine.onlyStores(method))
        || members.values().stream().anyMatch(member -> member.mayBeRefused(machine));
  }
}
