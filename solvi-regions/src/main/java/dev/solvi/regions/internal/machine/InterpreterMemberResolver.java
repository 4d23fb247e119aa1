package dev.solvi.regions.internal.machine;

import static java.util.Comparator.comparing;

import java.lang.invoke.MethodType;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Objects;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/** Finds the classes and members that instructions name. */
public final class InterpreterMemberResolver {
  private InterpreterMemberResolver() {}

  public static Class<?> type(Type type, Class<?> from) {
    return methodType("()" + type.getDescriptor(), from).returnType();
  }

  public static Class<?> type(String internalName, Class<?> from) {
    return type(Type.getObjectType(internalName), from);
  }

  static MethodType methodType(String descriptor, Class<?> from) {
    try {
      return MethodType.fromMethodDescriptorString(descriptor, from.getClassLoader());
    } catch (TypeNotPresentException e) {
      throw new InterpreterAbort("the class " + e.typeName() + " is missing");
    }
  }

  public static Executable member(String owner, String name, String descriptor, Class<?> from) {
    Class<?> type = type(owner, from);
    MethodType signature = methodType(descriptor, from);
    try {
      return name.equals("<init>")
          ? type.getDeclaredConstructor(signature.parameterArray())
          : method(type, name, signature);
    } catch (NoSuchMethodException e) {
      throw new InterpreterAbort(type.getName() + " has no such constructor");
    }
  }

  /** Looks as the JVM does: in the class and those above it, and then in interfaces. */
  static Method method(Class<?> type, String name, MethodType signature) {
    Stream<Method> ofClasses =
        Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
            .flatMap(each -> Stream.of(each.getDeclaredMethods()));
    Stream<Method> others =
        Stream.of(type, Object.class)
            .flatMap(
                each ->
                    Stream.of(each.getMethods()).sorted(comparing(method -> !method.isDefault())));
    String call = "the call of " + type.getSimpleName() + "." + name;
    return Stream.concat(ofClasses, others)
        .filter(method -> method.getName().equals(name) && signature.equals(signatureOf(method)))
        .findFirst()
        .orElseThrow(() -> new InterpreterAbort(call + " cannot be followed"));
  }

  static MethodType signatureOf(Method method) {
    return MethodType.methodType(method.getReturnType(), method.getParameterTypes());
  }

  public static Field field(Class<?> type, String name) {
    String problem = "the field " + type.getSimpleName() + "." + name + " cannot be read";
    return inherited(type)
        .flatMap(each -> Stream.of(each.getDeclaredFields()))
        .filter(field -> field.getName().equals(name) && field.trySetAccessible())
        .findFirst()
        .orElseThrow(() -> new InterpreterAbort(problem));
  }

  private static Stream<Class<?>> inherited(Class<?> type) {
    return Stream.concat(
        Stream.of(type),
        Stream.concat(Stream.of(type.getInterfaces()), Stream.ofNullable(type.getSuperclass()))
            .flatMap(InterpreterMemberResolver::inherited));
  }
}
