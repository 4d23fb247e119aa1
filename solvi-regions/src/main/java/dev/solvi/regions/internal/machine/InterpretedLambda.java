package dev.solvi.regions.internal.machine;

import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.solver.SolverClassLoader;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Terms;
import java.io.Serializable;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.MethodType;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A lambda whose body is interpreted, even when the JDK calls it. */
public record InterpretedLambda(
    SymbolicMachine machine,
    List<ConcolicValue> captured,
    Function<List<ConcolicValue>, ConcolicValue> body)
    implements InvocationHandler {
  /** Returns the object that the code holds for this lambda. */
  Object as(Class<?> type) {
    return Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, this);
  }

  static InterpretedLambda calling(
      SymbolicMachine machine, int kind, Executable target, List<ConcolicValue> captured) {
    return new InterpretedLambda(
        machine,
        captured,
        given -> {
          List<ConcolicValue> all = Stream.concat(captured.stream(), given.stream()).toList();
          if (target instanceof Constructor<?> constructor) {
            return machine.calls().construct(constructor, all);
          }
          return kind == MethodHandleInfo.REF_invokeSpecial
              ? machine.calls().enter(target, all)
              : machine.invoke((Method) target, all);
        });
  }

  /** Returns the closure of a lambda that this run made. */
  public static @Nullable InterpretedLambda ofProxy(Object object) {
    return Proxy.isProxyClass(object.getClass())
            && Proxy.getInvocationHandler(object) instanceof InterpretedLambda closure
        ? closure
        : null;
  }

  /**
   * Like {@link #ofProxy}, but also for a lambda created before the run, which {@link
   * SolverClassLoader} has made serializable so that it can be inspected.
   */
  static @Nullable InterpretedLambda of(Object object, SymbolicMachine machine) {
    Class<?> type = object.getClass();
    if (!type.isHidden()
        || !(type.getClassLoader() instanceof SolverClassLoader)
        || !(object instanceof Serializable)) {
      return ofProxy(object);
    }
    Method serializer =
        InterpreterMemberResolver.method(type, "writeReplace", MethodType.methodType(Object.class));
    var lambda =
        (SerializedLambda) requireNonNull(InterpreterReflection.call(serializer, List.of(object)));
    List<ConcolicValue> captured =
        IntStream.range(0, lambda.getCapturedArgCount())
            .mapToObj(i -> ConcolicValue.of(lambda.getCapturedArg(i)))
            .toList();
    Executable body =
        InterpreterMemberResolver.member(
            lambda.getImplClass(),
            lambda.getImplMethodName(),
            lambda.getImplMethodSignature(),
            type);
    return calling(machine, lambda.getImplMethodKind(), body, captured);
  }

  /** Whether a method of a functional interface is the one that a lambda implements. */
  public static boolean isFunctionalMethod(Method method) {
    return Modifier.isAbstract(method.getModifiers()) && !method.getName().equals("equals");
  }

  ConcolicValue call(List<ConcolicValue> arguments, Class<?> result) {
    ConcolicValue value = body.apply(arguments);
    return result == void.class ? ConcolicValue.NULL : machine.cast(value, result);
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, @Nullable Object @Nullable [] given)
      throws Throwable {
    @Nullable Object[] arguments = given == null ? new Object[0] : given;
    if (method.isDefault()) {
      return InvocationHandler.invokeDefault(proxy, method, arguments);
    }
    if (method.getDeclaringClass() == Object.class) {
      return switch (method.getName()) {
        case "equals" -> System.identityHashCode(proxy) == System.identityHashCode(arguments[0]);
        case "hashCode" -> System.identityHashCode(proxy);
        default -> "lambda";
      };
    }
    return machine.unwatched().callBack(this, arguments, () -> answer(method, arguments));
  }

  private @Nullable Object answer(Method method, @Nullable Object[] arguments) {
    ConcolicValue result =
        call(Stream.of(arguments).map(machine.heap()::imported).toList(), method.getReturnType());
    if (method.getDeclaringClass() == Comparator.class) {
      return machine.decide(Conditions.less(result.term(), Terms.of(0)))
          ? -1
          : machine.decide(Conditions.less(Terms.of(0), result.term())) ? 1 : 0;
    }
    return method.getReturnType().isPrimitive()
        ? machine.concretize(result).object()
        : machine.heap().export(result);
  }
}
