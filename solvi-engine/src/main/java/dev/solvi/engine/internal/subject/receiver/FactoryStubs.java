package dev.solvi.engine.internal.subject.receiver;

import dev.solvi.engine.internal.bytecode.ClassTrees;
import dev.solvi.engine.internal.bytecode.ProjectHierarchy;
import dev.solvi.engine.internal.subject.MethodReference;
import dev.solvi.engine.internal.subject.SubjectContext;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.bytecode.Proxies;
import dev.solvi.internal.calls.Collaborator;
import java.lang.annotation.Annotation;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.time.InstantSource;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Puts stand-ins in the place of the stubs that a factory has built into a receiver. */
public final class FactoryStubs {
  /** These are a part of the logic or of its setting, whoever wrote them, and answer for no one. */
  private static final List<Class<?>> NO_COLLABORATORS =
      List.of(Comparator.class, Executor.class, InstantSource.class, Iterable.class, Map.class);

  private final Method factory;
  private final ProjectHierarchy project;
  private final StandIns standIns;
  private final @Nullable Method isMock;
  private final Map<Class<?>, Set<Object>> stubsByType = new HashMap<>();
  private final IdentityHashMap<Object, Object> replaced = new IdentityHashMap<>();
  private final Set<String> names = new HashSet<>();

  private FactoryStubs(Method factory, ProjectHierarchy project, StandIns standIns) {
    this.factory = factory;
    this.project = project;
    this.standIns = standIns;
    this.isMock = mockitosTest(factory.getDeclaringClass().getClassLoader());
  }

  /** Returns a catalog's receiver, with stand-ins that have no answers if the context wants any. */
  public static Object replacedIfWanted(
      SubjectContext context, @Nullable String instance, Object receiver) {
    if (instance == null || !context.replacesStubs()) {
      return receiver;
    }
    Method factory = MethodReference.parse(instance, context.classes()).methods().get(0);
    return replacedIfWanted(
        context, instance, factory, receiver, new StandIns(context.hierarchy()));
  }

  static Object replacedIfWanted(
      SubjectContext context, String instance, Method factory, Object receiver, StandIns standIns) {
    if (!context.replacesStubs()) {
      return receiver;
    }
    var stubs = new FactoryStubs(factory, context.hierarchy(), standIns);
    Object changed = stubs.replaceIn(receiver);
    if (!stubs.replaced.isEmpty()) {
      context.noteAStubOf(instance);
    }
    return changed;
  }

  /**
   * Changes a receiver, all that it holds, and the static fields that the factory may have set.
   *
   * @return the receiver, or a new one if it is a record
   * @throws SubjectException if a stub cannot be replaced
   */
  private Object replaceIn(Object receiver) {
    List<Class<?>> statics = classesThatTheFactoryUses();
    new HeldValueRewriter(project, this::isAStub, this::count).rewrite(receiver, statics);
    return new HeldValueRewriter(project, this::isAStub, this::standIn).rewrite(receiver, statics);
  }

  private Object count(HeldValueRewriter.Held stub) {
    stubsByType
        .computeIfAbsent(typeOf(stub), unused -> Collections.newSetFromMap(new IdentityHashMap<>()))
        .add(stub.value());
    return stub.value();
  }

  /** The only stub of a type is named for that, so that its field may be renamed. */
  private Object standIn(HeldValueRewriter.Held stub) {
    Class<?> type = typeOf(stub);
    Object standIn = replaced.get(stub.value());
    if (!type.isInstance(standIn)) {
      boolean alone = stubsByType.getOrDefault(type, Set.of()).size() == 1;
      String usual = alone ? Collaborator.defaultName(type) : stub.name();
      String name = usual;
      for (int i = 2; !names.add(name); i++) {
        name = usual + "_" + i;
      }
      boolean generic = stub.declared().hasRawClass(type) && stub.declared().hasGenericTypes();
      standIn =
          standIns.of(
              name,
              generic && type.isInterface() && Modifier.isPublic(type.getModifiers())
                  ? BoundInterfaces.of(
                      stub.declared(), factory.getDeclaringClass().getClassLoader())
                  : type);
      replaced.put(stub.value(), standIn);
    }
    return standIn;
  }

  private static Class<?> typeOf(HeldValueRewriter.Held stub) {
    List<Class<?>> types = knownAs(stub);
    if (types.size() != 1 || Proxies.obstacle(types.get(0)).isPresent()) {
      throw stub.irreplaceable();
    }
    return types.get(0);
  }

  /** Returns the types through which the code may call a value. */
  private static List<Class<?>> knownAs(HeldValueRewriter.Held held) {
    Class<?> type = held.value().getClass();
    return held.declared().isJavaLangObject()
        ? Stream.<Class<?>>concat(Stream.of(type.getSuperclass()), Stream.of(type.getInterfaces()))
            .filter(
                each ->
                    !Types.isPlatform(each) || each.isAnnotationPresent(FunctionalInterface.class))
            .filter(each -> !each.getSimpleName().equals("MockAccess"))
            .toList()
        : List.of(held.declared().getRawClass());
  }

  private boolean isAStub(HeldValueRewriter.Held held) {
    Object value = held.value();
    Class<?> type = value.getClass();
    return (isAMock(value)
            || project.isTestCode(type.getNestHost())
            || factory.equals(type.getEnclosingMethod())
            || isALambdaOfTheFactory(value))
        && knownAs(held).stream()
            .anyMatch(
                known ->
                    !project.isTestCode(known)
                        && !(Types.isPlatform(known)
                            && NO_COLLABORATORS.stream()
                                .anyMatch(it -> it.isAssignableFrom(known))));
  }

  /** Mockito may have changed the class itself, so that only it can tell its mocks. */
  private boolean isAMock(Object value) {
    Class<?> type = value.getClass();
    if (Proxies.isProxyClass(type) || type.getName().contains("$MockitoMock$")) {
      return !(value instanceof Annotation);
    }
    try {
      return isMock != null && !Types.isPlatform(type) && (Boolean) isMock.invoke(null, value);
    } catch (ReflectiveOperationException | LinkageError unusable) {
      return false;
    }
  }

  private static @Nullable Method mockitosTest(ClassLoader loader) {
    try {
      return loader
          .loadClass("org.mockito.internal.util.MockUtil")
          .getMethod("isMock", Object.class);
    } catch (ReflectiveOperationException | LinkageError noMockito) {
      return null;
    }
  }

  /** The solver's builds make each lambda serializable, so that it tells where it was written. */
  private boolean isALambdaOfTheFactory(Object value) {
    if (!value.getClass().isSynthetic()) {
      return false;
    }
    try {
      Method form = value.getClass().getDeclaredMethod("writeReplace");
      return form.trySetAccessible()
          && form.invoke(value) instanceof SerializedLambda lambda
          && lambda.getImplClass().replace('/', '.').equals(factory.getDeclaringClass().getName())
          && lambda.getImplMethodName().startsWith("lambda$" + factory.getName() + "$");
    } catch (ReflectiveOperationException noLambda) {
      return false;
    }
  }

  /** Returns the project's classes whose static members the factory sets or calls. */
  private List<Class<?>> classesThatTheFactoryUses() {
    Class<?> owner = factory.getDeclaringClass();
    var classes = new LinkedHashSet<Class<?>>();
    ClassTrees.bytes(owner.getClassLoader(), Type.getInternalName(owner) + ".class").stream()
        .flatMap(bytes -> ClassTrees.read(bytes).methods.stream())
        .filter(method -> method.name.equals(factory.getName()))
        .flatMap(method -> Stream.of(method.instructions.toArray()))
        .map(
            node ->
                node instanceof FieldInsnNode field
                    ? field.owner
                    : node instanceof MethodInsnNode call
                            && call.getOpcode() == Opcodes.INVOKESTATIC
                        ? call.owner
                        : "")
        .filter(name -> !name.isEmpty())
        .forEach(
            name -> {
              try {
                classes.add(owner.getClassLoader().loadClass(name.replace('/', '.')));
              } catch (ClassNotFoundException | LinkageError ignored) {
                // The factory has returned, so it never came to that instruction.
              }
            });
    return List.copyOf(classes);
  }
}
