package dev.solvi.regions.internal.input;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.ValueMatcher;
import dev.solvi.regions.internal.machine.AbortedRun;
import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Variable;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** A value of a sealed type. */
record SealedInput(Variable choice, Map<String, SymbolicInput> options) implements SymbolicInput {
  @Override
  public ConcolicValue build(SymbolicMachine machine) {
    return SymbolicInput.lazyIfSafe(this, machine, () -> chosen(machine).build(machine));
  }

  private SymbolicInput chosen(SymbolicMachine machine) {
    Predicate<String> holds = name -> machine.decide(Conditions.oneOf(choice, name::equals));
    return option(choice.options().stream().filter(holds).findFirst().orElseThrow());
  }

  private SymbolicInput option(Object name) {
    SymbolicInput option = options.get(name.toString());
    if (option == null) {
      throw new AbortedRun(choice.name() + " cannot be a " + name + " in one of the builds");
    }
    return option;
  }

  @Override
  public JsonNode json(Assignment input) {
    ObjectNode object = Json.object().put(ValueMatcher.VARIANT, (String) input.get(choice));
    JsonNode content = option(input.get(choice)).json(input);
    return content instanceof ObjectNode members ? object.setAll(members) : content;
  }

  @Override
  public String source(Assignment input, JavaLiterals literals) {
    return option(input.get(choice)).source(input, literals);
  }

  @Override
  public boolean read(JsonNode value, Map<Variable, Object> values) {
    String named =
        Names.match(
            value.isTextual() ? value.asText() : value.path(ValueMatcher.VARIANT).asText(),
            options.keySet());
    for (String name : named == null ? options.keySet() : Set.of(named)) {
      if (option(name).read(value, values)) {
        values.put(choice, name);
        return true;
      }
    }
    return false;
  }

  @Override
  public boolean mayBeRefused(SymbolicMachine machine) {
    return options.values().stream().anyMatch(option -> option.mayBeRefused(machine));
  }
}
