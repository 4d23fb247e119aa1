package dev.solvi.engine.internal.calls;

import com.fasterxml.jackson.databind.JavaType;
import dev.solvi.internal.bytecode.DeclaredParameters;
import dev.solvi.internal.calls.Collaborator;
import dev.solvi.internal.calls.WatchedMethod;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The collaborators that a subject has or could be given, with their methods. Immutable. */
public final class Collaborators {
  public static final Collaborators NONE = new Collaborators(List.of());

  private final List<Collaborator> all;
  private final Map<String, List<WatchedMethod>> methods = new LinkedHashMap<>();

  public Collaborators(Collection<Collaborator> collaborators) {
    this.all = List.copyOf(collaborators);
    all.stream()
        .flatMap(each -> callable(each.type()).map(each::method))
        .forEach(
            method ->
                methods.merge(
                    method.name(),
                    List.of(method),
                    (some, more) -> Stream.concat(some.stream(), more.stream()).toList()));
  }

  private static Stream<Method> callable(Class<?> type) {
    return Stream.concat(Stream.of(type.getMethods()), Stream.of(type.getDeclaredMethods()))
        .filter(method -> (method.getModifiers() & (Modifier.STATIC | Modifier.PRIVATE)) == 0)
        .filter(method -> !method.isSynthetic() && method.getDeclaringClass() != Object.class)
        .distinct()
        .sorted(Comparator.comparing(Method::getName).thenComparing(Method::toString));
  }

  public boolean isEmpty() {
    return all.isEmpty();
  }

  public List<Collaborator> all() {
    return all;
  }

  /** Returns the names of all methods, such as {@code bureau.score}. */
  public Set<String> calls() {
    return methods.keySet();
  }

  /** Returns the overloads that go by such a name. */
  public List<WatchedMethod> methods(String call) {
    return methods.getOrDefault(call, List.of());
  }

  /** Returns the type of each call that gives something. */
  public Map<String, JavaType> results() {
    var types = new LinkedHashMap<String, JavaType>();
    everyMethod()
        .filter(method -> !method.givesNothing())
        .forEach(method -> types.putIfAbsent(method.name(), method.result()));
    return types;
  }

  /** Returns all types that pass between the code and its collaborators. */
  public List<JavaType> types() {
    return everyMethod()
        .flatMap(method -> Stream.concat(method.parameters().stream(), Stream.of(method.result())))
        .distinct()
        .toList();
  }

  /** Returns the names of the collaborators, their methods and those methods' parameters. */
  public Set<String> words() {
    var words = new LinkedHashSet<String>();
    everyMethod()
        .forEach(
            method -> {
              words.add(method.collaborator().name());
              words.add(method.method().getName());
              words.addAll(parameterNames(method.name(), method.parameters().size()));
            });
    return words;
  }

  /**
   * Returns the names by which the arguments of a call stand in a write. An interface has them only
   * if it was compiled with {@code -parameters}.
   */
  List<String> parameterNames(String call, int count) {
    return methods(call).stream()
        .filter(method -> method.parameters().size() == count)
        .findFirst()
        .flatMap(method -> DeclaredParameters.names(method.method()))
        .orElseGet(() -> Stream.iterate(0, i -> i + 1).limit(count).map(i -> "arg" + i).toList());
  }

  private Stream<WatchedMethod> everyMethod() {
    return methods.values().stream().flatMap(List::stream);
  }
}
