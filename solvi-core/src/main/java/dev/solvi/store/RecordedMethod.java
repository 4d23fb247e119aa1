package dev.solvi.store;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.bind.Binder;
import dev.solvi.internal.bind.LibraryTypes;
import dev.solvi.internal.bind.MethodAnswers;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.bind.WrittenObjects;
import dev.solvi.internal.bytecode.DeclaredParameters;
import dev.solvi.internal.bytecode.KotlinNames;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.PlainJson;
import java.lang.reflect.Method;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The declared types of the method that a system's name stands for. They tell where a value's class
 * has to be recorded, in the same way as they will in a build.
 *
 * @param project a class of the application
 * @param question the name of a result that has no properties
 * @param result null if the name is no method's, or its overloads return different types
 * @param parameters by name, or by position where the class file has no names
 */
record RecordedMethod(
    Class<?> project,
    String question,
    @Nullable JavaType result,
    Map<String, JavaType> parameters) {

  private static final int MAX_NAMES = 1000;

  private static final ClassValue<Map<String, RecordedMethod>> BY_CALLER =
      new ClassValue<>() {
        @Override
        protected Map<String, RecordedMethod> computeValue(Class<?> caller) {
          return new ConcurrentHashMap<>();
        }
      };

  /** Looks the method up as the class that records it sees it. */
  static RecordedMethod of(String system, Class<?> caller) {
    Map<String, RecordedMethod> known = BY_CALLER.get(caller);
    return known.size() > MAX_NAMES
        ? find(system, caller)
        : known.computeIfAbsent(system, unused -> find(system, caller));
  }

  private static RecordedMethod find(String system, Class<?> caller) {
    if (!system.contains("#")) {
      return new RecordedMethod(caller, MethodAnswers.RESULT, null, Map.of());
    }
    String name = system.replaceAll(".*#|\\(.*", "");
    try {
      return in(load(system.substring(0, system.indexOf('#')), caller.getClassLoader()), name);
    } catch (ClassNotFoundException | LinkageError | TypeNotPresentException e) {
      return new RecordedMethod(caller, name, null, Map.of());
    }
  }

  /** A nested class may be written with a dot. */
  private static Class<?> load(String name, @Nullable ClassLoader loader)
      throws ClassNotFoundException {
    try {
      return Class.forName(name, false, loader);
    } catch (ClassNotFoundException e) {
      if (!name.contains(".")) {
        throw e;
      }
      return load(name.replaceFirst("\\.([^.]*)$", "\\$$1"), loader);
    }
  }

  private static RecordedMethod in(Class<?> owner, String name) {
    var results = new HashSet<JavaType>();
    var parameters = new LinkedHashMap<String, JavaType>();
    List<Method> overloads =
        Stream.concat(Stream.of(owner.getDeclaredMethods()), Stream.of(owner.getMethods()))
            .filter(method -> KotlinNames.isNamed(method, name) && !method.isBridge())
            .toList();
    for (Method method : overloads) {
      results.add(MethodAnswers.resultType(Types.of(method.getGenericReturnType(), method, owner)));
      Optional<List<String>> names = DeclaredParameters.names(method);
      for (int i = 0; i < method.getParameterCount(); i++) {
        parameters.putIfAbsent(
            names.isPresent() ? names.get().get(i) : String.valueOf(i),
            Types.of(method.getGenericParameterTypes()[i], method, owner));
      }
    }
    return new RecordedMethod(
        owner, name, results.size() == 1 ? results.iterator().next() : null, parameters);
  }

  /** Returns a state as JSON, running none of its code. */
  JsonNode write(Object state, Binder binder, WrittenObjects objects) {
    JavaType lone =
        parameters.values().stream()
            .filter(type -> type.getRawClass().isInstance(state))
            .findFirst()
            .orElse(null);
    return state instanceof Map<?, ?> arguments
            && !PlainJson.isView(state)
            && (lone == null || parameters.size() > 1)
        ? binder.writeFieldsByName(arguments, this::typeOf, objects)
        : LibraryTypes.withMembers(state, binder.writeFields(state, lone, objects));
  }

  private @Nullable JavaType typeOf(String written) {
    String name = Names.match(written, parameters.keySet());
    return name == null ? null : parameters.get(name);
  }
}
