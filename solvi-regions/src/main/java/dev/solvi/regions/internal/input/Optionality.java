package dev.solvi.regions.internal.input;

import dev.solvi.internal.bind.Optionals;
import dev.solvi.internal.bind.Types;
import dev.solvi.regions.internal.machine.Machine;
import dev.solvi.regions.internal.machine.Value;
import java.util.Optional;

/** Puts values into optionals. */
public final class Optionality {
  private Optionality() {}

  /** Returns a value as a parameter of a class takes it. */
  public static Value wrap(Machine machine, Value value, Class<?> holder) {
    if (!Types.isOptional(Types.of(holder))) {
      return value;
    }
    return Value.of(
        Optionals.wrap(
            holder == Optional.class ? machine.heap().export(value) : machine.pin(value).object(),
            holder));
  }
}
