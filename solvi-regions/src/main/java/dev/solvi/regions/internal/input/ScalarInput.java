package dev.solvi.regions.internal.input;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.internal.bind.BindException;
import dev.solvi.internal.bind.Binder;
import dev.solvi.internal.bind.Types;
import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Terms;
import dev.solvi.regions.internal.term.Variable;
import java.math.BigDecimal;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A number, a text, a date, a boolean or an enum. */
record ScalarInput(Variable variable, Class<?> type) implements SymbolicInput {
  @Override
  public ConcolicValue build(SymbolicMachine machine) {
    if (variable.sort() == Sort.CHOICE) {
      machine.require(
          Conditions.oneOf(variable, this::hasTheConstant), IllegalArgumentException::new);
    }
    return machine.value(Terms.of(variable), type);
  }

  /** An enum's constant that only another build has is refused by this one. */
  @Override
  public boolean mayBeRefused(SymbolicMachine machine) {
    return !variable.options().stream().allMatch(this::hasTheConstant);
  }

  private boolean hasTheConstant(String name) {
    return Stream.of(type.getEnumConstants())
        .anyMatch(each -> ((Enum<?>) each).name().equals(name));
  }

  @Override
  public JsonNode json(Assignment input) {
    if (variable.sort() == Sort.CHOICE && !hasTheConstant((String) input.get(variable))) {
      return TextNode.valueOf((String) input.get(variable));
    }
    return Binder.standard().write(ConcolicValue.typed(input.get(variable), type));
  }

  @Override
  public String source(Assignment input, JavaLiterals literals) {
    return literals.scalar(ConcolicValue.typed(input.get(variable), type));
  }

  @Override
  public boolean read(JsonNode value, Map<Variable, Object> values) {
    Optional<Object> plain =
        plain(value, type).map(each -> atScale(each, variable.scale())).filter(variable::admits);
    plain.ifPresent(each -> values.put(variable, each));
    return plain.isPresent();
  }

  /** Converts a case's value to a term's constant; empty if it is absent or of another type. */
  static Optional<Object> plain(JsonNode value, Class<?> type) {
    try {
      return SymbolicInputLocation.isAbsent(value)
          ? Optional.empty()
          : Optional.ofNullable(Binder.standard().reader(Types.of(type)).read(value))
              .map(each -> Terms.of(each).detail());
    } catch (BindException unfit) {
      return Optional.empty();
    }
  }

  static Object atScale(Object value, int scale) {
    return value instanceof BigDecimal decimal && decimal.stripTrailingZeros().scale() <= scale
        ? decimal.setScale(scale)
        : value;
  }
}
