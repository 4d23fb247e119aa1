package dev.solvi.engine.internal.subject.receiver;

import dev.solvi.internal.bind.Types;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Searches what a receiver holds in its fields, and its project's objects in theirs. */
final class HeldObjects {

  private HeldObjects() {}

  /** Returns the class of a held object of the named type; null if there is none. */
  static @Nullable Class<?> classOfOneThatIs(String type, Object receiver) {
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    var waiting = new ArrayDeque<>(List.of(receiver));
    while (!waiting.isEmpty()) {
      Object holder = waiting.remove();
      for (Class<?> owner = holder.getClass();
          !Types.isPlatform(owner);
          owner = owner.getSuperclass()) {
        for (Field field : owner.getDeclaredFields()) {
          Object value = valueOf(field, holder);
          if (value == null || !seen.add(value)) {
            continue;
          }
          if (Types.extendsNamed(value.getClass(), type)) {
            return value.getClass();
          } else if (Types.sameProject(value.getClass(), receiver.getClass())) {
            waiting.add(value);
          }
        }
      }
    }
    return null;
  }

  private static @Nullable Object valueOf(Field field, Object holder) {
    try {
      return field.trySetAccessible() && !field.getType().isPrimitive() ? field.get(holder) : null;
    } catch (IllegalAccessException e) {
      return null;
    }
  }
}
