package dev.solvi.engine.internal.init;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.joining;

import dev.solvi.internal.bind.Types;
import dev.solvi.internal.bytecode.DeclaredParameters;
import dev.solvi.internal.bytecode.Proxies;
import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.time.Clock;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The factory that the user has to write for a class which solvi cannot construct. */
record InitFactoryDraft(Class<?> type) {

  /** Returns the value of a case file's {@code instance}. */
  String reference() {
    return className() + "#create";
  }

  /** Says where the factory belongs, and drafts its source. */
  String instructions() {
    String inPackage = type.getPackageName();
    return """
        solvi cannot construct %s by itself. Build one, from the stand-ins that it takes, in src/test/java/%s.java:
        %s  class %s {
            static %s create(%s) {
              return %s;
            }
          }
        """
        .formatted(
            type.getSimpleName(),
            className().replace('.', '/'),
            inPackage.isEmpty() ? "" : "  package " + inPackage + ";\n",
            withoutPackage(className()),
            typeName(),
            parameters().stream()
                .filter(InitFactoryDraft::isHandedIn)
                .map(each -> each.type().getCanonicalName() + " " + each.name())
                .collect(joining(", ")),
            construction());
  }

  private String className() {
    return type.getName() + "Fixtures";
  }

  private String typeName() {
    return withoutPackage(type.getName()).replace('$', '.');
  }

  private record Dependency(Class<?> type, String name) {}

  private Optional<Constructor<?>> constructor() {
    return Arrays.stream(type.getDeclaredConstructors())
        .filter(constructor -> !Modifier.isAbstract(type.getModifiers()))
        .filter(constructor -> !Modifier.isPrivate(constructor.getModifiers()))
        .max(comparingInt(Constructor::getParameterCount));
  }

  private List<Dependency> parameters() {
    Class<?>[] types = constructor().map(Constructor::getParameterTypes).orElse(new Class<?>[0]);
    List<String> names = constructor().flatMap(DeclaredParameters::names).orElse(List.of());
    return IntStream.range(0, types.length)
        .mapToObj(
            i -> new Dependency(types[i], names.size() == types.length ? names.get(i) : "arg" + i))
        .toList();
  }

  /** solvi gives a factory the clock, and a stand-in for each collaborator. */
  private static boolean isHandedIn(Dependency dependency) {
    Class<?> type = dependency.type();
    return type == Clock.class
        || (!type.isPrimitive()
            && !Types.isPlatform(type)
            && !Types.isImmutable(type)
            && !type.isArray()
            && Proxies.obstacle(type).isEmpty());
  }

  private String construction() {
    return constructor().isEmpty()
        ? "/* your " + typeName() + " */"
        : parameters().stream()
            .map(
                each ->
                    isHandedIn(each) ? each.name() : "/* " + each.type().getSimpleName() + " */")
            .collect(joining(", ", "new " + typeName() + "(", ")"));
  }

  private static String withoutPackage(String name) {
    return name.substring(name.lastIndexOf('.') + 1);
  }
}
