package dev.solvi.internal.bind;

import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Treats the four kinds of {@code Optional} as one. */
public final class Optionals {
  private Optionals() {}

  /** Returns the content of an optional, null if it is empty, and any other value as it is. */
  public static @Nullable Object unwrap(@Nullable Object value) {
    if (value instanceof Optional<?> optional) {
      return optional.orElse(null);
    } else if (value instanceof OptionalInt optional) {
      return optional.isPresent() ? optional.getAsInt() : null;
    } else if (value instanceof OptionalLong optional) {
      return optional.isPresent() ? optional.getAsLong() : null;
    } else if (value instanceof OptionalDouble optional) {
      return optional.isPresent() ? optional.getAsDouble() : null;
    }
    return value;
  }

  /** Returns the value as a parameter of the type takes it: in an optional, if the type is one. */
  public static @Nullable Object wrap(@Nullable Object value, Class<?> type) {
    if (type == Optional.class) {
      return Optional.ofNullable(value);
    } else if (type == OptionalInt.class) {
      return value instanceof Number n ? OptionalInt.of(n.intValue()) : OptionalInt.empty();
    } else if (type == OptionalLong.class) {
      return value instanceof Number n ? OptionalLong.of(n.longValue()) : OptionalLong.empty();
    } else if (type == OptionalDouble.class) {
      return value instanceof Number n
          ? OptionalDouble.of(n.doubleValue())
          : OptionalDouble.empty();
    }
    return value;
  }
}
