package dev.solvi.regions.internal.decision;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JavaType;
import dev.solvi.internal.bind.BeanProperties;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** The imports that let a precondition name constants as the printed constraints do. */
final class PreconditionImports {
  private static final int MAX_NESTING = 6;

  private PreconditionImports() {}

  /**
   * Imports a class's static members, and the enums of it and of its inputs with their constants.
   */
  static String imports(Class<?> owner, Collection<JavaType> inputs) {
    var types = new LinkedHashSet<JavaType>();
    inputs.forEach(input -> collect(input, 0, types));
    Stream<Class<?>> enums =
        Stream.concat(
                Stream.of(owner.getDeclaredClasses()), types.stream().map(JavaType::getRawClass))
            .filter(Class::isEnum);
    return Stream.concat(Stream.of(owner), enums)
        .filter(type -> isVisible(type, owner.getPackageName()))
        .flatMap(type -> Stream.of("static " + type.getCanonicalName(), homeOf(type)))
        .distinct()
        .map(name -> "import " + name + ".*;\n")
        .collect(joining());
  }

  private static void collect(JavaType type, int depth, Set<JavaType> types) {
    if (depth <= MAX_NESTING && types.add(type)) {
      Stream.of(
              Stream.ofNullable(type.getContentType()),
              type.getBindings().getTypeParameters().stream(),
              BeanProperties.inputs(type).values().stream())
          .flatMap(parts -> parts)
          .forEach(part -> collect(part, depth + 1, types));
    }
  }

  private static String homeOf(Class<?> type) {
    return type.isMemberClass()
        ? type.getDeclaringClass().getCanonicalName()
        : type.getPackageName();
  }

  private static boolean isVisible(Class<?> type, String from) {
    return Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getEnclosingClass)
        .allMatch(
            each ->
                Modifier.isPublic(each.getModifiers())
                    || (!Modifier.isPrivate(each.getModifiers())
                        && each.getPackageName().equals(from)));
  }
}
