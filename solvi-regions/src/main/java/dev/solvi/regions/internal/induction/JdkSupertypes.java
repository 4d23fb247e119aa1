package dev.solvi.regions.internal.induction;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.util.ClassUtil;
import dev.solvi.internal.bind.Types;
import java.lang.reflect.Method;
import java.util.Comparator;
import java.util.Set;
import java.util.stream.Stream;

/** What the JDK sees of a project's class. */
final class JdkSupertypes {
  private JdkSupertypes() {}

  /** Returns the JDK's classes and interfaces above a class, by name. */
  static Stream<Class<?>> of(Class<?> type) {
    return Stream.<Class<?>>concat(
            ClassUtil.findRawSuperTypes(type, null, false).stream(), Stream.of(Object.class))
        .filter(Types::isPlatform)
        .distinct()
        .sorted(Comparator.comparing(Class::getName));
  }

  /** Returns the project's methods that the JDK may call on an object of a class. */
  static Stream<Method> callbacksOf(Class<?> type) {
    Set<String> known =
        of(type)
            .flatMap(above -> Stream.of(above.getMethods()))
            .map(Method::getName)
            .collect(toSet());
    return Stream.of(type.getMethods())
        .filter(
            method ->
                !Types.isPlatform(method.getDeclaringClass()) && known.contains(method.getName()));
  }
}
