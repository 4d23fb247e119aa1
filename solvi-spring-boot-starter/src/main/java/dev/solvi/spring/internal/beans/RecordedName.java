package dev.solvi.spring.internal.beans;

import dev.solvi.internal.json.Names;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * An entry of {@code solvi.record}.
 *
 * @param system the entry as written, under which its decisions are stored
 * @param overloads the methods of that name that a proxy can intercept; at least one
 */
public record RecordedName(String system, Class<?> owner, List<Method> overloads) {

  /** Finds the methods, or throws a {@link SolviSetupException}. */
  public static RecordedName parse(String entry, @Nullable ClassLoader loader) {
    String system = entry.strip();
    if (!system.matches("[^#(\\s]+#[^#(\\s]+")) {
      throw refusal(system, "write it as com.acme.Class#method, without parameters");
    }
    String name = system.substring(system.indexOf('#') + 1);
    Class<?> owner = load(system, loader);
    List<Method> all =
        Stream.concat(
                Stream.of(
                    ReflectionUtils.getUniqueDeclaredMethods(
                        owner, ReflectionUtils.USER_DECLARED_METHODS)),
                Stream.of(owner.isInterface() ? owner.getMethods() : new Method[0]))
            .distinct()
            .toList();
    List<Method> named = all.stream().filter(method -> method.getName().equals(name)).toList();
    if (named.isEmpty()) {
      List<String> names = all.stream().map(Method::getName).distinct().sorted().toList();
      throw refusal(system, "the class has no such method" + Names.advice(name, names));
    }
    List<Method> reachable = named.stream().filter(method -> hidden(method) == 0).toList();
    if (reachable.isEmpty()) {
      throw refusal(
          system,
          "no proxy can intercept a %s method; name the public method that calls it"
              .formatted(Modifier.toString(hidden(named.get(0)))));
    }
    return new RecordedName(system, owner, reachable);
  }

  private static int hidden(Method method) {
    return method.getModifiers() & (Modifier.PRIVATE | Modifier.STATIC | Modifier.FINAL);
  }

  private static Class<?> load(String system, @Nullable ClassLoader loader) {
    try {
      return ClassUtils.forName(system.substring(0, system.indexOf('#')), loader);
    } catch (ClassNotFoundException | LinkageError e) {
      throw refusal(system, "there is no such class; check its name and package");
    }
  }

  public String methodName() {
    return overloads.get(0).getName();
  }

  public SolviSetupException refusal(String why) {
    return refusal(system, why);
  }

  private static SolviSetupException refusal(String system, String why) {
    return new SolviSetupException("solvi.record names " + system + ", but " + why);
  }
}
