package dev.solvi.engine.internal.calls;

import com.fasterxml.jackson.databind.JavaType;
import dev.solvi.internal.bind.BeanLayout;
import dev.solvi.internal.bind.MethodAnswers;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.bind.WriteCondition;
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
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The collaborators that a subject has or could be given, with their methods. Thread-safe. */
public final class Collaborators {
  public static final Collaborators NONE = new Collaborators(List.of(), List.of());

  private final List<Collaborator> standIns;
  private final Set<String> standInNames;
  private final Map<String, List<WatchedMethod>> methods = new LinkedHashMap<>();

  private final Map<List<?>, List<String>> parameterNames = new ConcurrentHashMap<>();
  private @Nullable Map<String, JavaType> classes;

  /** Takes those that have stand-ins, and the dependencies that a decision could give one. */
  public Collaborators(Collection<Collaborator> standIns, Collection<Collaborator> possible) {
    this.standIns = List.copyOf(standIns);
    this.standInNames = standIns.stream().map(Collaborator::name).collect(Collectors.toSet());
    Stream.concat(standIns.stream(), possible.stream())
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
    return methods.isEmpty();
  }

  /** Whether the receiver holds a stand-in for each of these. */
  public boolean standInForAll(Collection<String> names) {
    return standInNames.containsAll(names);
  }

  public boolean hasStandIns() {
    return !standIns.isEmpty();
  }

  /** Returns the interfaces and classes of the stand-ins. */
  public Set<Class<?>> standInTypes() {
    return standIns.stream().map(Collaborator::type).collect(Collectors.toSet());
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

  /** Returns the type at each path under {@code (writes)} and {@code (changed)} that may occur. */
  public Map<String, JavaType> answerTypes() {
    var types = new LinkedHashMap<String, JavaType>();
    everyMethod()
        .forEach(
            method -> {
              String path = MethodAnswers.WRITES + "." + method.name();
              List<JavaType> parameters = method.parameters();
              List<String> names = parameterNames(method.name(), parameters.size());
              for (int i = 0; i < parameters.size(); i++) {
                types.putIfAbsent(
                    parameters.size() == 1 ? path : path + "." + names.get(i), parameters.get(i));
              }
              types.putIfAbsent(path, Types.of(Void.class));
            });
    if (!isEmpty()) {
      types.put(MethodAnswers.WRITES + "." + WriteCondition.ORDER, Types.of(Object.class));
      types.put(MethodAnswers.WRITES + "." + WriteCondition.OVERLOAD, Types.of(Object.class));
      types.put(MethodAnswers.WRITES + "." + WriteCondition.TRANSACTION, Types.of(String.class));
    }
    classes().forEach((name, type) -> types.put(MethodAnswers.CHANGED + "." + name, type));
    return types;
  }

  /** Returns all types that pass between the code and its collaborators. */
  public List<JavaType> types() {
    return everyMethod()
        .flatMap(method -> Stream.concat(method.parameters().stream(), Stream.of(method.result())))
        .distinct()
        .toList();
  }

  /** Returns, by simple name, the classes of those values and of all that their fields hold. */
  public synchronized Map<String, JavaType> classes() {
    if (classes == null) {
      var found = new LinkedHashMap<String, JavaType>();
      types().forEach(type -> addClasses(type, found));
      classes = found;
    }
    return classes;
  }

  private static void addClasses(JavaType type, Map<String, JavaType> found) {
    Class<?> raw = type.getRawClass();
    type.getBindings().getTypeParameters().forEach(part -> addClasses(part, found));
    if (type.isArrayType()) {
      addClasses(type.getContentType(), found);
    } else if (!Types.isPlatform(raw)
        && !raw.isEnum()
        && found.putIfAbsent(raw.getSimpleName(), type) == null) {
      BeanLayout.of(raw).fields().forEach(field -> addClasses(field.typeIn(type), found));
    }
  }

  /** Returns the type of a field of those classes, named as {@code Customer.pep}; else null. */
  public @Nullable JavaType fieldType(String name) {
    String[] parts = name.split("\\.", -1);
    JavaType owner =
        parts.length == 2 && parts[0].matches("\\p{Lu}.*") ? classes().get(parts[0]) : null;
    BeanLayout.StateField field =
        owner == null ? null : BeanLayout.of(owner.getRawClass()).field(parts[1]);
    return owner == null || field == null || !field.name().equals(parts[1])
        ? null
        : field.typeIn(owner);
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
    return parameterNames.computeIfAbsent(List.of(call, count), unused -> findNames(call, count));
  }

  private List<String> findNames(String call, int count) {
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
