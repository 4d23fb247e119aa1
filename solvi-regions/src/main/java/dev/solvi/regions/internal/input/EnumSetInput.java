package dev.solvi.regions.internal.input;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.bind.Binder;
import dev.solvi.regions.internal.library.SymbolicEnumSet;
import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Terms;
import dev.solvi.regions.internal.term.Variable;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A set of an enum's constants.
 *
 * @param missing by name, the constants that only another build has; this one refuses them
 */
record EnumSetInput(
    Map<Enum<?>, Variable> members, Map<String, Variable> missing, Class<?> constants)
    implements SymbolicInput {
  @Override
  public ConcolicValue build(SymbolicMachine machine) {
    missing
        .values()
        .forEach(
            member ->
                machine.require(Conditions.not(Terms.of(member)), IllegalArgumentException::new));
    return ConcolicValue.of(new SymbolicEnumSet(machine, members));
  }

  @Override
  public boolean mayBeRefused(SymbolicMachine machine) {
    return !missing.isEmpty();
  }

  private List<Enum<?>> present(Assignment input) {
    return members.entrySet().stream()
        .filter(member -> (Boolean) input.get(member.getValue()))
        .<Enum<?>>map(Map.Entry::getKey)
        .toList();
  }

  @Override
  public JsonNode json(Assignment input) {
    Stream<String> others =
        missing.entrySet().stream()
            .filter(each -> (Boolean) input.get(each.getValue()))
            .map(Map.Entry::getKey);
    return Binder.standard().write(Stream.concat(present(input).stream(), others).toList());
  }

  @Override
  public String source(Assignment input, JavaLiterals literals) {
    return literals.container(Set.class, present(input).stream().map(literals::scalar).toList());
  }

  @Override
  public boolean read(JsonNode value, Map<Variable, Object> values) {
    var names = new HashSet<Object>();
    value.forEach(element -> ScalarInput.plain(element, constants).ifPresent(names::add));
    members.forEach((constant, variable) -> values.put(variable, names.contains(constant.name())));
    return value.isArray();
  }
}
