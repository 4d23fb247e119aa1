package dev.solvi.regions.internal.machine;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.solvi.regions.internal.term.Timeline;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reflective calls and field access, with failures translated for the interpreter. */
public final class InterpreterReflection {
  private InterpreterReflection() {}

  private interface Action {
    @Nullable Object run() throws ReflectiveOperationException;
  }

  private static @Nullable Object attempt(Object subject, Action action) {
    try {
      return action.run();
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof ProgramException thrown) {
        throw thrown;
      }
      if (e.getCause() instanceof InterpreterAbort aborted) {
        throw aborted;
      }
      throw new ProgramException(e.getTargetException());
    } catch (ExceptionInInitializerError | NoClassDefFoundError e) {
      throw new InterpreterAbort(
          "a class cannot be initialised: " + requireNonNullElse(e.getCause(), e));
    } catch (ReflectiveOperationException | IllegalArgumentException e) {
      throw new InterpreterAbort(subject + " is out of reach: " + e);
    }
  }

  /** Executes a constructor, or a method whose receiver comes first among the arguments. */
  public static @Nullable Object call(
      Executable member, List<? extends @Nullable Object> arguments) {
    member.trySetAccessible();
    return attempt(
        member,
        () -> {
          if (member instanceof Method method) {
            int first = Modifier.isStatic(method.getModifiers()) ? 0 : 1;
            return method.invoke(
                first == 0 ? null : arguments.get(0),
                arguments.subList(first, arguments.size()).toArray());
          }
          return ((Constructor<?>) member).newInstance(arguments.toArray());
        });
  }

  public static @Nullable Object get(Field field, @Nullable Object holder) {
    return attempt(field, () -> field.get(holder));
  }

  static void set(Field field, Object holder, @Nullable Object value) {
    attempt(
        field,
        () -> {
          field.set(holder, value);
          return null;
        });
  }

  /** Returns an object whose constructor has not run, as serialization libraries make one. */
  static Object allocate(Class<?> type) {
    Action allocation =
        () -> {
          Class<?> unsafe = Class.forName("sun.misc.Unsafe");
          Object instance = InterpreterMemberResolver.field(unsafe, "theUnsafe").get(null);
          return unsafe.getMethod("allocateInstance", Class.class).invoke(instance, type);
        };
    return requireNonNull(attempt(type, allocation));
  }

  /** Returns an equal scalar that no other code holds. */
  static Object distinctCopy(Object scalar) {
    if (scalar instanceof BigDecimal decimal) {
      return new BigDecimal(decimal.unscaledValue(), decimal.scale());
    }
    if (scalar instanceof LocalDate date) {
      return LocalDate.ofEpochDay(date.toEpochDay());
    }
    if (Timeline.includes(scalar.getClass())) {
      return distinctTime(scalar);
    }
    Class<?> parameter = MethodType.methodType(scalar.getClass()).unwrap().returnType();
    Action copying = () -> scalar.getClass().getConstructor(parameter).newInstance(scalar);
    return requireNonNull(attempt(scalar.getClass(), copying));
  }

  /**
   * The JDK has only one object for zero and for each full hour. The copy of an hour is a
   * nanosecond late, which only code can see that is a gap anyway.
   */
  private static Object distinctTime(Object time) {
    BigDecimal seconds = Timeline.secondsOf(time);
    if (time instanceof LocalTime hour && hour.equals(LocalTime.of(hour.getHour(), 0))) {
      return hour.plusNanos(1);
    }
    return seconds.signum() == 0 && !(time instanceof LocalDateTime)
        ? allocate(time.getClass())
        : Timeline.at(seconds, time.getClass());
  }
}
