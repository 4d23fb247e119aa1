package dev.solvi.engine.internal.subject.receiver;

import dev.solvi.engine.internal.bytecode.ProjectHierarchy;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.internal.bind.BeanLayout;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.bytecode.Proxies;
import dev.solvi.internal.calls.Collaborator;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Puts stand-ins in the place of the stubs that a factory has built into a receiver. */
final class FactoryStubs {
  private static final int MAX_OBJECTS = 10_000;

  private final Method factory;
  private final ProjectHierarchy project;
  private final StandIns standIns;
  private final IdentityHashMap<Object, Object> replaced = new IdentityHashMap<>();
  private final Set<String> names = new HashSet<>();

  FactoryStubs(Method factory, ProjectHierarchy project, StandIns standIns) {
    this.factory = factory;
    this.project = project;
    this.standIns = standIns;
  }

  /**
   * Changes a receiver, and the project's objects that it holds.
   *
   * @throws SubjectException if a stub is in a field that cannot be set
   */
  void replaceIn(Object receiver) {
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    var waiting = new ArrayDeque<>(List.of(receiver));
    while (!waiting.isEmpty() && seen.size() < MAX_OBJECTS) {
      Object holder = waiting.remove();
      for (BeanLayout.StateField field : BeanLayout.of(holder.getClass()).fields()) {
        Object value = field.valueIn(holder);
        if (value == null || Collaborator.behind(value) != null) {
          continue;
        }
        if (isAStub(value, field.field().getType())) {
          replace(holder, field.field(), value);
        } else if (Types.sameProject(value.getClass(), receiver.getClass()) && seen.add(value)) {
          waiting.add(value);
        }
      }
    }
  }

  private void replace(Object holder, Field field, Object stub) {
    Class<?> type = field.getType();
    if (!type.isInstance(replaced.get(stub))) {
      String usual = Collaborator.defaultName(type);
      replaced.put(stub, standIns.of(names.add(usual) ? usual : field.getName(), type));
    }
    try {
      field.set(holder, replaced.get(stub));
    } catch (IllegalAccessException e) {
      throw new SubjectException(
          "its %s is a stub with fixed answers; let \"instance\" take one as a parameter"
              .formatted(type.getSimpleName()));
    }
  }

  private boolean isAStub(Object value, Class<?> declared) {
    Class<?> type = value.getClass();
    return !Types.isPlatform(declared)
        && !declared.isArray()
        && Proxies.obstacle(declared).isEmpty()
        && type != declared
        && (Proxies.isProxyClass(type)
            || type.getName().contains("$MockitoMock$")
            || project.isTestCode(type.getNestHost())
            || factory.equals(type.getEnclosingMethod())
            || isALambdaOfTheFactory(value));
  }

  /** The solver's builds make each lambda serializable, so that it tells where it was written. */
  private boolean isALambdaOfTheFactory(Object value) {
    try {
      Method form = value.getClass().getDeclaredMethod("writeReplace");
      return value.getClass().isSynthetic()
          && form.trySetAccessible()
          && form.invoke(value) instanceof SerializedLambda lambda
          && lambda.getImplClass().replace('/', '.').equals(factory.getDeclaringClass().getName())
          && lambda.getImplMethodName().startsWith("lambda$" + factory.getName() + "$");
    } catch (ReflectiveOperationException noLambda) {
      return false;
    }
  }
}
