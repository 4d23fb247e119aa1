package dev.solvi.regions.internal.input;

import dev.solvi.internal.bind.Optionals;
import dev.solvi.internal.bind.Types;
import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import java.util.Optional;

/** Puts values into optionals. */
public final class OptionalValues {
  private OptionalValues() {}

  /** Wraps a value if the holder is an optional type, and else returns it unchanged. */
  public static ConcolicValue wrap(SymbolicMachine machine, ConcolicValue value, Class<?> holder) {
    if (!Types.isOptional(Types.of(holder))) {
      return value;
    }
    return ConcolicValue.of(
        Optionals.wrap(
            holder == Optional.class
                ? machine.heap().export(value)
                : machine.concretize(value).object(),
            holder));
  }
}
