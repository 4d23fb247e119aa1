package dev.solvi.regions.internal.input;

import com.fasterxml.jackson.databind.JavaType;
import dev.solvi.regions.internal.machine.Machine;
import dev.solvi.regions.internal.machine.Value;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** How a record or a bean is made from its properties. */
sealed interface Recipe permits Building, Construction {
  /** Prefers a builder where a case's binding does. */
  static Optional<Recipe> of(JavaType type, Set<String> properties) {
    return Building.of(type, properties)
        .map(Recipe.class::cast)
        .or(() -> Construction.of(type.getRawClass(), properties));
  }

  /** Returns the properties in the order in which they are given. */
  List<String> properties();

  Value make(Machine machine, Function<String, Value> values);

  /** Returns the Java expression, given those of the properties. */
  String source(Literals literals, Function<String, String> values);

  /** Whether making the value does nothing but store its properties. */
  boolean onlyStores(Machine machine);
}
