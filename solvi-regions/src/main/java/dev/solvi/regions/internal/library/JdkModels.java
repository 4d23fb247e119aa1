package dev.solvi.regions.internal.library;

import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.InterpretedLambda;
import dev.solvi.regions.internal.machine.LibraryCall;
import dev.solvi.regions.internal.machine.LibrarySemantics;
import dev.solvi.regions.internal.machine.ProgramException;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.machine.UnmodelledCall;
import dev.solvi.regions.internal.term.Term;
import java.io.PrintStream;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.time.Clock;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Dispatches a call into the JDK: it is executed if nothing in it depends on the input, else it
 * goes to the first model that knows it, or else it is executed with a gap.
 */
public final class JdkModels implements LibrarySemantics {
  private static final Pattern LOGGER =
      Pattern.compile(
          "(java|org\\.(slf4j|apache|jboss\\.logging|tinylog)|ch\\.qos|io\\.github\\.oshai)\\.(.*[.$])?(\\w*Logger|Log|PrintStream|LoggingEventBuilder|MDC)");

  private static final ClassValue<Boolean> IS_A_LOGGER =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return LOGGER.matcher(type.getName()).matches();
        }
      };

  private final SymbolicMachine machine;

  private final ContainerModel containers;
  private final ObjectModel objects;
  private final StringModel strings;
  private final List<LibraryModel> always;
  private final List<LibraryModel> forSymbolicCalls;

  /**
   * Takes the test for a case's clock, the term for the date that such a clock shows, and that for
   * its time as a given type.
   */
  public JdkModels(
      SymbolicMachine machine,
      Predicate<Clock> isCaseClock,
      Supplier<Term> today,
      Function<Class<?>, Term> now) {
    this.machine = machine;

    this.containers = new ContainerModel(machine);
    this.objects = new ObjectModel(machine);
    this.strings = new StringModel(machine);
    this.always =
        List.of(
            new EnvironmentModel(machine, isCaseClock, today, now),
            objects,
            new BlankCheckModel(machine),
            new ComparatorModel(machine),
            new CollectorModel(machine, containers));
    this.forSymbolicCalls =
        List.of(
            new NumberModel(machine),
            new DecimalModel(machine),
            new CharacterModel(machine),
            new PatternModel(machine),
            strings,
            new TimeModel(machine),
            new DateModel(machine),
            new CollectionLookupModel(machine),
            new PrimitiveStreamModel(machine),
            containers);
  }

  @Override
  public ConcolicValue call(LibraryCall call) {
    // A stream that the code has made for itself is no log, and can be read back.
    boolean logs =
        isLogger(call.owner())
            && !(call.concerns(PrintStream.class)
                && (!call.hasReceiver() || machine.escapes().isConfined(call.get(0).nonNull())));
    if (logs && call.result() == void.class) {
      LazyLogArguments.run(machine, call);
      return ConcolicValue.NULL;
    }
    ConcolicValue result = first(always, call);
    if (result != null) {
      return result;
    }
    // What the JDK does with null is best learnt by calling it.
    call.arguments().stream()
        .filter(each -> each.undecidedScalar() != null)
        .forEach(ConcolicValue::resolve);
    if (logs || call.arguments().stream().noneMatch(machine.heap()::dependsOnInput)) {
      return containers.callConcretely(call);
    }
    result = first(forSymbolicCalls, call);
    if (result != null) {
      return result;
    }
    throwIfNullIsRefused(call);
    return UnmodelledCall.call(machine, call, "has no model");
  }

  /**
   * A function of two scalars needs no model for the null that it refuses. One of more may look at
   * the null only for some of the others, as {@code replaceAll} does.
   */
  private static void throwIfNullIsRefused(LibraryCall call) {
    if ((call.count() == 2 || call.is("String.replace"))
        && call.arguments().stream()
            .allMatch(each -> each.isNull() || each.isSymbolic() || each.isScalar())
        && call.arguments().stream().anyMatch(ConcolicValue::isNull)) {
      try {
        var unused = call.execute();
      } catch (ProgramException thrown) {
        if (thrown.exception() instanceof NullPointerException) {
          throw thrown;
        }
      }
    }
  }

  private static @Nullable ConcolicValue first(List<LibraryModel> models, LibraryCall call) {
    for (LibraryModel model : models) {
      ConcolicValue result = model.apply(call);
      if (result != null) {
        return result;
      }
    }
    return null;
  }

  @Override
  public Term text(ConcolicValue value) {
    return strings.of(value);
  }

  @Override
  public Term equal(ConcolicValue a, ConcolicValue b) {
    return objects.equal(a, b);
  }

  @Override
  public boolean isModelled(Executable member) {
    return isLogger(member.getDeclaringClass()) || BlankCheckModel.knows(member);
  }

  private static boolean isLogger(Class<?> type) {
    return IS_A_LOGGER.get(type);
  }

  /** Returns a public method that the JDK is known to have. */
  public static Method method(Class<?> owner, String name, Class<?>... parameters) {
    try {
      return owner.getMethod(name, parameters);
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Calls the argument at an index as the functional interface that its parameter has. */
  public static ConcolicValue apply(
      SymbolicMachine machine, LibraryCall call, int index, List<ConcolicValue> arguments) {
    Stream<Method> methods = Stream.of(call.parameter(index).getMethods());
    return machine.invoke(
        methods.filter(InterpretedLambda::isFunctionalMethod).findFirst().orElseThrow(),
        Stream.concat(Stream.of(call.get(index)), arguments.stream()).toList());
  }
}
