package dev.solvi.engine.internal.tracing;

import dev.solvi.engine.internal.bytecode.ProbedValueSafety;
import dev.solvi.internal.bind.LazyAssociations;
import dev.solvi.internal.bind.Optionals;
import dev.solvi.internal.bind.Types;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collection;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Hashes a value to 64 bits by its content, without calling the project's code. Only the start of a
 * large object graph is read.
 */
final class TracedValueDigest {
  private static final int MAX_DEPTH = 5;
  private static final int MAX_VALUES = 2_000;

  private static final ClassValue<List<Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          return Stream.<Class<?>>iterate(
                  type, owner -> !Types.isPlatform(owner), Class::getSuperclass)
              .flatMap(owner -> Arrays.stream(owner.getDeclaredFields()))
              .filter(
                  field ->
                      (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0
                          && !field.isSynthetic()
                          && field.trySetAccessible())
              .toList();
        }
      };

  private int budget = MAX_VALUES;

  private TracedValueDigest() {}

  static long of(@Nullable Object value) {
    try {
      return new TracedValueDigest().digest(value, 0);
    } catch (IllegalAccessException | RuntimeException unreadable) {
      return 0;
    }
  }

  private long digest(@Nullable Object wrapped, int depth) throws IllegalAccessException {
    Object held = Optionals.unwrap(wrapped);
    if (held == null || depth > MAX_DEPTH || --budget < 0 || LazyAssociations.isUnloaded(held)) {
      return 0;
    }
    Object value = LazyAssociations.behind(held);
    if (value instanceof BigDecimal number) {
      return text(number.stripTrailingZeros().toString());
    } else if (value instanceof Enum<?> constant) {
      return text(constant.name());
    } else if (ProbedValueSafety.isSimple(value)
        || value instanceof StringBuilder
        || value instanceof Currency) {
      return text(value.toString());
    }
    return Types.isPlatform(value.getClass()) || value.getClass().isArray()
        ? contents(value, depth + 1)
        : fields(value, depth + 1);
  }

  private long contents(Object value, int depth) throws IllegalAccessException {
    long hash = 1;
    if (value instanceof Map<?, ?> map) {
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        hash += mix(digest(entry.getKey(), depth), digest(entry.getValue(), depth));
      }
    } else if (value instanceof Collection<?> elements) {
      for (Object element : elements) {
        long digest = digest(element, depth);
        hash = value instanceof Set ? hash + mix(1, digest) : mix(hash, digest);
      }
    } else if (value.getClass().isArray()) {
      for (int i = 0; i < Array.getLength(value) && budget > 0; i++) {
        hash = mix(hash, digest(Array.get(value, i), depth));
      }
    }
    return hash;
  }

  private long fields(Object value, int depth) throws IllegalAccessException {
    Class<?> type = value.getClass();
    long hash = type.isHidden() ? 1 : text(type.getSimpleName());
    for (Field field : type.isHidden() ? List.<Field>of() : FIELDS.get(type)) {
      hash += mix(text(field.getName()), digest(field.get(value), depth));
    }
    return hash;
  }

  private static long text(String text) {
    long hash = 7;
    for (int i = 0; i < text.length(); i++) {
      hash = mix(hash, text.charAt(i));
    }
    return hash;
  }

  private static long mix(long hash, long value) {
    long mixed = (Long.rotateLeft(hash, 23) ^ value) * 0x9e3779b97f4a7c15L;
    return mixed ^ (mixed >>> 29);
  }
}
