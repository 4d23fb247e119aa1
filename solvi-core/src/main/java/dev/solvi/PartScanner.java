package dev.solvi;

import com.fasterxml.jackson.databind.JavaType;
import dev.solvi.internal.bind.BeanProperties;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.bytecode.MethodParameters;
import dev.solvi.internal.bytecode.SourceLocations;
import java.io.InputStream;
import java.io.Reader;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Spliterator;
import java.util.stream.BaseStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the parts of a catalog class, and what is wrong with each on its own. */
final class PartScanner {
  private final Class<?> catalog;
  private final List<String> problems;

  PartScanner(Class<?> catalog, List<String> problems) {
    this.catalog = catalog;
    this.problems = problems;
  }

  /** Returns the parts in the order of the source, inherited ones first. */
  List<Part> scan() {
    var methods = new LinkedHashMap<List<Object>, Method>();
    collect(catalog, methods);
    var parts = new ArrayList<Part>();
    for (Method method : methods.values()) {
      List<Part.Kind> kinds = kinds(method);
      Part part = part(kinds.get(0), method);
      if (kinds.size() > 1) {
        problems.add(part.problem("has more than one of @Prepare, @Fact, @Check and @Rule"));
      }
      check(part);
      parts.add(part);
    }
    return parts;
  }

  /** An annotated override replaces the part in place; a bare one is reached by dispatch. */
  private void collect(@Nullable Class<?> type, Map<List<Object>, Method> methods) {
    if (type == null || Types.isPlatform(type)) {
      return;
    }
    collect(type.getSuperclass(), methods);
    for (Class<?> implemented : type.getInterfaces()) {
      collect(implemented, methods);
    }
    for (Method method : SourceLocations.methodsInOrder(type)) {
      if (!kinds(method).isEmpty()) {
        methods.put(List.of(method.getName(), List.of(method.getParameterTypes())), method);
      }
    }
  }

  private static List<Part.Kind> kinds(Method method) {
    return Arrays.stream(Part.Kind.values())
        .filter(kind -> method.isAnnotationPresent(kind.annotation))
        .toList();
  }

  private Part part(Part.Kind kind, Method method) {
    List<String> names = MethodParameters.names(method).orElse(List.of());
    var parameters = new ArrayList<Part.Parameter>();
    for (int i = 0; i < names.size(); i++) {
      Type declared = method.getGenericParameterTypes()[i];
      JavaType type = Types.of(declared, method, catalog);
      boolean optional =
          Types.isOptional(type) || (!type.isPrimitive() && MethodParameters.isNullable(method, i));
      parameters.add(new Part.Parameter(names.get(i), declared, type, optional));
    }
    JavaType type = Types.withoutOptional(Types.of(method.getGenericReturnType(), method, catalog));
    if (type.hasRawClass(Claim.class)) {
      type = Types.withoutOptional(type.containedTypeOrUnknown(0));
    }
    boolean external = kind == Part.Kind.FACT && method.getAnnotation(Fact.class).external();
    return new Part(kind, method, List.copyOf(parameters), type, external);
  }

  private void check(Part part) {
    Class<?> returns = Types.boxed(part.type().getRawClass());
    if (part.parameters().size() != part.method().getParameterCount()) {
      problems.add(part.problem("has no parameter names; " + MethodParameters.ADVICE));
    } else if (part.kind() == Part.Kind.PREPARE && !rewritesState(part)) {
      problems.add(
          part.problem("must take the state, as one map, record or bean, and return the new one"));
    }
    if (!part.method().trySetAccessible()) {
      problems.add(
          part.problem(
              "cannot be called; add \"opens "
                  + catalog.getPackageName()
                  + "\" to module-info.java"));
    }
    if (part.kind() == Part.Kind.CHECK && returns != Boolean.class) {
      problems.add(
          part.problem("is a check, so it must return a boolean, not " + Types.name(part.type())));
    } else if (returns == Void.class && part.kind() != Part.Kind.PREPARE) {
      problems.add(part.problem("returns nothing"));
    }
    if (Stream.of(
            Iterator.class, BaseStream.class, Spliterator.class, InputStream.class, Reader.class)
        .anyMatch(part.type()::isTypeOrSubTypeOf)) {
      problems.add(
          part.problem(
              "returns "
                  + Types.withArticle(part.type())
                  + ", which only one reader can use; return a collection"));
    }
    if (!part.hard() && !part.then().isEmpty()) {
      problems.add(part.problem("has a \"then\", which only a check with hard = true can force"));
    }
    if (part.kind() == Part.Kind.RULE
        && !(part.rule().threshold() >= 0 && part.rule().threshold() <= 1)) {
      problems.add(part.problem("has a threshold outside 0 to 1"));
    }
  }

  private static boolean rewritesState(Part part) {
    List<Part.Parameter> state = part.parameters().stream().filter(p -> !p.isClock()).toList();
    return state.size() == 1
        && BeanProperties.hasMembers(state.get(0).type())
        && BeanProperties.hasMembers(part.type());
  }
}
