package dev.solvi.regions.internal.machine;

import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.solver.AnalysisClassLoader;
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

/** A lambda whose body is interpreted, also when the platform calls it. */
public record Closure(Machine machine, List<Value> captured, Function<List<Value>, Value> body)
    implements InvocationHandler {
  /** Returns the object that the code holds for this lambda. */
  public Object as(Class<?> type) {
    return Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, this);
  }

  static Closure calling(Machine machine, int kind, Executable target, List<Value> captured) {
    return new Closure(
        machine,
        captured,
        given -> {
          List<Value> all = Stream.concat(captured.stream(), given.stream()).toList();
          if (target instanceof Constructor<?> constructor) {
            return machine.construct(constructor, all);
          }
          return kind == MethodHandleInfo.REF_invokeSpecial
              ? machine.enter(target, all)
              : machine.invoke((Method) target, all);
        });
  }

  /** Returns the closure of a lambda that this run made. */
  public static @Nullable Closure behind(Object object) {
    return Proxy.isProxyClass(object.getClass())
            && Proxy.getInvocationHandler(object) instanceof Closure closure
        ? closure
        : null;
  }

  /**
   * Also looks into a lambda from before the run, which an {@link AnalysisClassLoader} has made
   * serializable for this.
   */
  static @Nullable Closure of(Object object, Machine machine) {
    Class<?> type = object.getClass();
    if (!type.isHidden()
        || !(type.getClassLoader() instanceof AnalysisClassLoader)
        || !(object instanceof Serializable)) {
      return behind(object);
    }
    var lambda =
        (SerializedLambda)
            requireNonNull(
                Reflection.call(
                    Linker.method(type, "writeReplace", MethodType.methodType(Object.class)),
                    List.of(object)));
    List<Value> captured =
        IntStream.range(0, lambda.getCapturedArgCount())
            .mapToObj(i -> Value.of(lambda.getCapturedArg(i)))
            .toList();
    return calling(
        machine,
        lambda.getImplMethodKind(),
        Linker.member(
            lambda.getImplClass(),
            lambda.getImplMethodName(),
            lambda.getImplMethodSignature(),
            type),
        captured);
  }

  /** Whether a method of a functional interface is the one that a lambda implements. */
  public static boolean isItsWork(Method method) {
    return Modifier.isAbstract(method.getModifiers()) && !method.getName().equals("equals");
  }

  Value call(List<Value> arguments, Class<?> result) {
    Value value = body.apply(arguments);
    return result == void.class ? Value.NULL : machine.cast(value, result);
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, @Nullable Object @Nullable [] given)
      throws Throwable {
    @Nullable Object[] arguments = given == null ? new Object[0] : given;
    if (method.isDefault()) {
      return InvocationHandler.invokeDefault(proxy, method, arguments);
    }
    if (method.getDeclaringClass() == Object.class) {
      return method.getName().equals("equals")
          ? (Object) (System.identityHashCode(proxy) == System.identityHashCode(arguments[0]))
          : method.getName().equals("hashCode")
              ? (Object) System.identityHashCode(proxy)
              : "lambda";
    }
    Value result =
        call(Stream.of(arguments).map(machine.heap()::imported).toList(), method.getReturnType());
    if (method.getDeclaringClass() == Comparator.class) {
      return machine.decide(Conditions.less(result.term(), Terms.of(0)))
          ? -1
          : machine.decide(Conditions.less(Terms.of(0), result.term())) ? 1 : 0;
    }
    return method.getReturnType().isPrimitive()
        ? machine.pin(result).object()
        : machine.heap().export(result);
  }
}
