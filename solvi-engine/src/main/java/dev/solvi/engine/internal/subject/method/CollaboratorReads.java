package dev.solvi.engine.internal.subject.method;

import com.fasterxml.jackson.databind.JavaType;
import dev.solvi.engine.internal.bytecode.InputReads;
import dev.solvi.engine.internal.bytecode.ProjectHierarchy;
import dev.solvi.engine.internal.calls.Collaborators;
import dev.solvi.engine.internal.calls.ReplaySetup;
import dev.solvi.engine.internal.subject.SubjectSchema;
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
