package dev.solvi.engine.internal.subject;

import static java.util.Comparator.comparingInt;

import dev.solvi.CatalogException;
import dev.solvi.engine.internal.model.StackTraces;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.time.Clock;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Calls the user's constructors and static factories, as far as they take a clock and nothing else.
 */
public final class SubjectFactories {
  private SubjectFactories() {}

  /** Whether {@link #construct} has a way to make the class. */
  public static boolean canConstruct(Class<?> type) {
    return constructor(type).isPresent();
  }

  public static boolean isBuiltWithAClock(Class<?> type) {
    return constructor(type).filter(constructor -> constructor.getParameterCount() > 0).isPresent();
  }

  public static Object construct(Class<?> type, Supplier<Clock> clock) {
    Constructor<?> constructor =
        constructor(type)
            .orElseThrow(
                () ->
                    new SubjectException(
                        type.getName()
                            + " has no constructor without arguments; add \"instance\": \"com.acme.Fixtures#name\","
                            + " a static method in your test code that builds one"));
    return run(
        "the constructor of " + type.getName(),
        constructor,
        () -> constructor.newInstance(clocks(constructor, clock)));
  }

  public static Object call(MethodReference reference, Supplier<Clock> clock) {
    Method factory =
        callable(
                reference.methods().stream()
                    .filter(method -> Modifier.isStatic(method.getModifiers())))
            .orElseThrow(
                () ->
                    new SubjectException(
                        reference + " must be static, and take nothing or a Clock"));
    return run(reference.toString(), factory, () -> factory.invoke(null, clocks(factory, clock)));
  }

  private static Optional<Constructor<?>> constructor(Class<?> type) {
    return Modifier.isAbstract(type.getModifiers())
        ? Optional.empty()
        : callable(Arrays.stream(type.getDeclaredConstructors()));
  }

  /** Prefers the one with a clock: its sibling without one is likely to read the system's. */
  private static <T extends Executable> Optional<T> callable(Stream<T> candidates) {
    return candidates
        .filter(SubjectFactories::takesOnlyClocks)
        .max(comparingInt(Executable::getParameterCount));
  }

  private static Object[] clocks(Executable executable, Supplier<Clock> clock) {
    return Stream.generate(clock).limit(executable.getParameterCount()).toArray();
  }

  public static boolean takesOnlyClocks(Executable executable) {
    return Arrays.stream(executable.getParameterTypes()).allMatch(Clock.class::equals);
  }

  /**
   * Uses one of the user's constructors, methods or fields, and returns the value.
   *
   * @throws SubjectException if that throws, or gives null
   */
  public static Object run(String what, AccessibleObject member, Callable<@Nullable Object> call) {
    Object value;
    try {
      member.trySetAccessible();
      value = call.call();
    } catch (Exception | LinkageError e) {
      Throwable thrown =
          e instanceof InvocationTargetException wrapper ? wrapper.getTargetException() : e;
      if (thrown instanceof OutOfMemoryError fatal) {
        throw fatal;
      }
      throw thrown instanceof CatalogException invalid
          ? new SubjectException(String.valueOf(invalid.getMessage()))
          : new SubjectException(what + " threw " + StackTraces.describe(thrown), thrown);
    }
    if (value == null) {
      throw new SubjectException(what + " returned nothing");
    }
    return value;
  }
}
