package dev.solvi.engine.internal.subject.method;

import com.fasterxml.jackson.databind.JavaType;
import dev.solvi.engine.internal.bytecode.InputReads;
import dev.solvi.engine.internal.bytecode.ProjectHierarchy;
import dev.solvi.engine.internal.calls.Collaborators;
import dev.solvi.engine.internal.calls.ReplaySetup;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.calls.CallEffect;
import dev.solvi.internal.calls.WatchedMethod;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds, when first asked, what a method may read of its collaborators' values. Thread-safe. */
final class CollaboratorReads implements ReplaySetup.CodeReads {
  private final List<Method> methods;
  private final SubjectSchema schema;
  private final Collaborators collaborators;
  private final ProjectHierarchy project;
  private final Map<Object, Boolean> known = new ConcurrentHashMap<>();
  private @Nullable InputReads reads;

  CollaboratorReads(
      List<Method> methods,
      SubjectSchema schema,
      Collaborators collaborators,
      ProjectHierarchy project) {
    this.methods = methods;
    this.schema = schema;
    this.collaborators = collaborators;
    this.project = project;
  }

  @Override
  public boolean mayRead(Field field) {
    return known.computeIfAbsent(
        field, unused -> reads().mayRead(field, List.of(field.getDeclaringClass())));
  }

  @Override
  public boolean mayReadKey(String key) {
    return known.computeIfAbsent(
        key, unused -> schema.literals().contains(key) || reads().mayReadAFieldNamed(key));
  }

  /** Returns the calls in the code that need an answer, with one overload of each. */
  List<WatchedMethod> calls() {
    return collaborators.calls().stream()
        .flatMap(
            name ->
                collaborators.methods(name).stream()
                    .filter(CollaboratorReads::needsAnAnswer)
                    .filter(each -> reads().calls(each.collaborator().type(), each.method()))
                    .limit(1))
        .toList();
  }

  /** A save gives back what it was given. */
  private static boolean needsAnAnswer(WatchedMethod method) {
    List<JavaType> taken = method.parameters();
    boolean saves =
        method.effect() == CallEffect.WRITE
            && taken.size() == 1
            && !Types.isPlatform(innermost(taken.get(0)))
            && innermost(taken.get(0)).equals(innermost(method.result()));
    return !method.givesNothing() && !saves;
  }

  private static Class<?> innermost(JavaType type) {
    return (type.isTypeOrSubTypeOf(Iterable.class) ? type.containedTypeOrUnknown(0) : type)
        .getRawClass();
  }

  private synchronized InputReads reads() {
    if (reads == null) {
      Set<Class<?>> values =
          collaborators.classes().values().stream()
              .map(JavaType::getRawClass)
              .collect(Collectors.toSet());
      reads = new InputReads(methods, values, values, collaborators.standInTypes(), project);
    }
    return reads;
  }
}
