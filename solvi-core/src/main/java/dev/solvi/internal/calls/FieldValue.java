package dev.solvi.internal.calls;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.bind.LazyAssociations;
import dev.solvi.internal.bind.Optionals;
import dev.solvi.internal.bind.Types;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.Collection;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Copies what a field holds just far enough to tell later whether it is the same. A bean is held by
 * reference, since its own fields are copied apart.
 */
@SuppressWarnings("ReferenceEquality") // the user's equals may leave fields out, or load them
final class FieldValue {
  /** The copies of a container's parts. Those of a map are its keys and values in turn. */
  record Parts(List<@Nullable Object> copies) {}

  /** Containers can hold themselves. */
  private static final int MAX_DEPTH = 8;

  private FieldValue() {}

  static @Nullable Object copyOf(@Nullable Object value) {
    return copyOf(value, 0);
  }

  private static @Nullable Object copyOf(@Nullable Object wrapped, int depth) {
    Object value = contentOf(wrapped);
    if (value == null || isHeldAsItIs(value) || depth > MAX_DEPTH) {
      return value;
    }
    Collection<?> parts = partsOf(value);
    if (parts == null) {
      return stateOf(value);
    }
    var copies = new ArrayList<@Nullable Object>(parts.size());
    parts.forEach(part -> copies.add(copyOf(part, depth + 1)));
    return new Parts(copies);
  }

  /** Whether a value is still what it was when it was copied. */
  static boolean isStill(@Nullable Object copy, @Nullable Object value) {
    return copy == value || areAlike(copy, copyOf(value));
  }

  static boolean areAlike(@Nullable Object one, @Nullable Object other) {
    if (one == null || other == null || one == other) {
      return one == other;
    } else if (one instanceof Parts these && other instanceof Parts those) {
      boolean alike = these.copies.size() == those.copies.size();
      for (int i = 0; alike && i < these.copies.size(); i++) {
        alike = areAlike(these.copies.get(i), those.copies.get(i));
      }
      return alike;
    }
    return (Types.isImmutable(one.getClass()) || one instanceof State)
        ? one.equals(other)
        : LazyAssociations.behind(one) == LazyAssociations.behind(other);
  }

  /** What one of the JDK's changeable values, or a JSON tree, comes to. */
  private record State(Object value) {}

  @SuppressWarnings("JavaUtilDate") // the user's choice
  private static Object stateOf(Object value) {
    if (value instanceof Date date) {
      return new State(date.getTime());
    } else if (value instanceof Calendar calendar) {
      return new State(calendar.toInstant());
    } else if (value instanceof JsonNode tree) {
      return new State(tree.deepCopy());
    } else if (value instanceof byte[] bytes) {
      return new State(Arrays.hashCode(bytes));
    }
    return (value instanceof Number
            || value instanceof CharSequence
            || value instanceof AtomicBoolean)
        ? new State(value.toString())
        : value;
  }

  private static boolean isHeldAsItIs(Object value) {
    return Types.isImmutable(value.getClass()) || LazyAssociations.isUnloaded(value);
  }

  private static @Nullable Object contentOf(@Nullable Object holder) {
    Object value =
        holder instanceof AtomicReference<?> cell ? cell.get() : Optionals.unwrap(holder);
    return value == null ? null : LazyAssociations.behind(value);
  }

  private static @Nullable Collection<?> partsOf(Object value) {
    if (value instanceof Collection<?> elements) {
      return elements;
    }
    var parts = new ArrayList<@Nullable Object>(0);
    if (value instanceof Map<?, ?> map) {
      map.forEach(
          (key, member) -> {
            parts.add(key);
            parts.add(member);
          });
      return parts;
    } else if (value.getClass().isArray() && !(value instanceof byte[])) {
      for (int i = 0; i < Array.getLength(value); i++) {
        parts.add(Array.get(value, i));
      }
      return parts;
    }
    return null;
  }

  /** Returns the copies in one list for which the other has no partner. */
  static List<@Nullable Object> without(
      List<@Nullable Object> copies, List<@Nullable Object> partners) {
    var left = new ArrayList<>(partners);
    var alone = new ArrayList<@Nullable Object>();
    for (Object copy : copies) {
      int i = 0;
      while (i < left.size() && !areAlike(copy, left.get(i))) {
        i++;
      }
      if (i < left.size()) {
        left.remove(i);
      } else {
        alone.add(copy);
      }
    }
    return alone;
  }

  /** Whether a copy is the value itself, and so can be written as that. */
  static boolean isTheValue(@Nullable Object copy) {
    return !(copy instanceof Parts || copy instanceof State);
  }
}
