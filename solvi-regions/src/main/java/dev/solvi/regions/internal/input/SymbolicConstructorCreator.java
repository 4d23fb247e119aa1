package dev.solvi.regions.internal.input;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.bytecode.DeclaredParameters;
import dev.solvi.internal.json.Names;
import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.InterpreterRecords;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/**
 * Creates an object through a constructor and setters.
 *
 * @param arguments the properties that the constructor takes
 * @param setters the methods or fields for the others
 */
record SymbolicConstructorCreator(
    Constructor<?> constructor, List<String> arguments, Map<String, Member> setters)
    implements SymbolicObjectCreator {
  /**
   * Prefers the constructor that takes the most properties, and writes a final field only if it
   * must.
   */
  static Optional<SymbolicConstructorCreator> of(Class<?> type, Set<String> properties) {
    if (Modifier.isAbstract(type.getModifiers())) {
      return Optional.empty();
    }
    if (type.isRecord()) {
      return withConstructor(InterpreterRecords.canonical(type), properties);
    }
    ToIntFunction<Constructor<?>> rank =
        each -> each.getParameterCount() == 0 ? Integer.MIN_VALUE : -each.getParameterCount();
    return Stream.of(type.getDeclaredConstructors())
        .sorted(comparingInt(rank))
        .flatMap(constructor -> withConstructor(constructor, properties).stream())
        .min(comparing(SymbolicConstructorCreator::writesAFinalField));
  }

  private boolean writesAFinalField() {
    return setters.values().stream()
        .anyMatch(each -> each instanceof Field && Modifier.isFinal(each.getModifiers()));
  }

  private static Optional<SymbolicConstructorCreator> withConstructor(
      Constructor<?> constructor, Set<String> properties) {
    List<String> declared = DeclaredParameters.names(constructor).orElse(List.of());
    var arguments = new ArrayList<String>();
    for (int i = 0; i < constructor.getParameterCount(); i++) {
      JsonProperty renamed = constructor.getParameters()[i].getAnnotation(JsonProperty.class);
      String own = i < declared.size() ? declared.get(i) : "";

      String name =
          Names.match(
              renamed == null || renamed.value().isEmpty() ? own : renamed.value(), properties);
      if (name == null) {
        return Optional.empty();
      }
      arguments.add(name);
    }
    var setters = new LinkedHashMap<String, Member>();
    for (String name : properties) {
      if (!arguments.contains(name)) {
        setter(constructor.getDeclaringClass(), name)
            .ifPresent(setter -> setters.put(name, setter));
      }
    }
    return arguments.size() + setters.size() == properties.size()
        ? Optional.of(new SymbolicConstructorCreator(constructor, arguments, setters))
        : Optional.empty();
  }

  private static Optional<Member> setter(Class<?> type, String property) {
    List<Class<?>> owners =
        Stream.<Class<?>>iterate(type, each -> !Types.isPlatform(each), Class::getSuperclass)
            .toList();
    Stream<Method> methods =
        owners.stream()
            .flatMap(owner -> Stream.of(owner.getDeclaredMethods()))
            .filter(
                method ->
                    method.getParameterCount() == 1 && isFor(method, "set" + property, property));
    Stream<Field> fields =
        owners.stream()
            .flatMap(owner -> Stream.of(owner.getDeclaredFields()))
            .filter(field -> isFor(field, property, property));
    return Stream.<Member>concat(methods, fields).findFirst();
  }

  private static <M extends AccessibleObject & Member> boolean isFor(
      M member, String name, String property) {
    JsonProperty renamed = member.getAnnotation(JsonProperty.class);
    return !Modifier.isStatic(member.getModifiers())
        && (Names.key(member.getName()).equals(Names.key(name))
            || (renamed != null && renamed.value().equals(property)))
        && member.trySetAccessible();
  }

  @Override
  public List<String> properties() {
    return Stream.concat(arguments.stream(), setters.keySet().stream()).toList();
  }

  @Override
  public ConcolicValue make(SymbolicMachine machine, Function<String, ConcolicValue> values) {
    ConcolicValue made =
        machine.calls().construct(constructor, arguments.stream().map(values).toList());
    setters.forEach(
        (name, setter) -> {
          if (setter instanceof Method method) {
            machine.invoke(method, List.of(made, values.apply(name)));
          } else {
            machine.heap().set(made.nonNull(), (Field) setter, values.apply(name));
          }
        });
    return made;
  }

  @Override
  public String source(JavaLiterals literals, Function<String, String> values) {
    if (writesAFinalField()) {
      throw new JavaLiterals.Unwritable(
          "a test cannot set the final fields of "
              + constructor.getDeclaringClass().getSimpleName());
    }
    var given = new LinkedHashMap<Member, String>();
    setters.forEach((name, setter) -> given.put(setter, values.apply(name)));
    return literals.object(constructor, arguments.stream().map(values).toList(), given);
  }

  @Override
  public boolean onlyStores(SymbolicMachine machine) {
    return machine.onlyStores(constructor)
        && setters.values().stream()
            .allMatch(setter -> !(setter instanceof Method method) || machine.onlyStores(method));
  }
}
