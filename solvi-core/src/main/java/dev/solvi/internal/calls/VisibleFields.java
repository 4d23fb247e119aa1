package dev.solvi.internal.calls;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;

/** The fields of a watched class that other code can read, past the proxy's methods. */
final class VisibleFields {
  private VisibleFields() {}

  /**
   * Gives a proxy the values that its package may read, so that it finds no null there.
   *
   * @throws IllegalArgumentException for a public field, which is there to be used past any proxy
   */
  static void copy(Class<?> type, Object real, Object proxy) {
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      for (Field field : owner.getDeclaredFields()) {
        if ((field.getModifiers() & (Modifier.STATIC | Modifier.PRIVATE)) == 0) {
          copy(field, real, proxy);
        }
      }
    }
  }

  private static void copy(Field field, Object real, Object proxy) {
    String name = field.getDeclaringClass().getName() + "." + field.getName();
    if (Modifier.isPublic(field.getModifiers())) {
      throw new IllegalArgumentException(
          name + " is a public field, whose use cannot be recorded; watch an interface instead");
    }
    try {
      if (field.trySetAccessible()) {
        field.set(proxy, field.get(real));
      }
    } catch (IllegalAccessException e) {
      throw new IllegalArgumentException(name + " cannot be set; watch an interface instead", e);
    }
  }
}
