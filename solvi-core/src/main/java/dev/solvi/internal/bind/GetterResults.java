package dev.solvi.internal.bind;

import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What getters gave while one value is written, so that each runs once for an object. A getter is
 * the application's code, which may count, load or compute something.
 */
final class GetterResults {
  private record Result(@Nullable Object value, @Nullable IllegalArgumentException failure) {}

  private final IdentityHashMap<Object, Map<Member, Result>> byBean = new IdentityHashMap<>(4);

  /**
   * Returns a property's value.
   *
   * @throws IllegalArgumentException caused by an {@code InvocationTargetException}, if its getter
   *     threw
   */
  @Nullable Object of(Object bean, AnnotatedMember accessor) {
    if (accessor.getMember() instanceof Field) {
      return accessor.getValue(bean);
    }
    Result result =
        byBean
            .computeIfAbsent(bean, unused -> new HashMap<>())
            .computeIfAbsent(accessor.getMember(), unused -> call(accessor, bean));
    if (result.failure != null) {
      throw result.failure;
    }
    return result.value;
  }

  boolean throwsFor(Object bean, AnnotatedMember accessor) {
    try {
      var unused = of(bean, accessor);
      return false;
    } catch (IllegalArgumentException getterThrew) {
      return true;
    }
  }

  private static Result call(AnnotatedMember getter, Object bean) {
    try {
      return new Result(getter.getValue(bean), null);
    } catch (IllegalArgumentException e) {
      return new Result(null, e);
    }
  }
}
