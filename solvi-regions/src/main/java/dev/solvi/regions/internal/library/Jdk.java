package dev.solvi.regions.internal.library;

import dev.solvi.regions.internal.machine.Call;
import dev.solvi.regions.internal.machine.Closure;
import dev.solvi.regions.internal.machine.Machine;
import dev.solvi.regions.internal.machine.Platform;
import dev.solvi.regions.internal.machine.Unmodelled;
import dev.solvi.regions.internal.machine.Value;
import dev.solvi.regions.internal.term.Term;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.time.Clock;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the way to make each call into the JDK: for real, by a model, by carrying values through,
 * or with a gap.
 */
public final class Jdk implements Platform {
  private static final Pattern LOGGER =
      Pattern.compile(
          "(java|org\\.(slf4j|apache|jboss\\.logging|tinylog)|ch\\.qos|io\\.github\\.oshai)\\.(.*[.$])?(\\w*Logger|Log|PrintStream|LoggingEventBuilder|MDC)");

  private final Machine machine;
  private final Ambient ambient;
  private final Carriers carriers;
  private final Basics basics;
  private final TextModel texts;
  private final List<Model> always;
  private final List<Model> whenInvolved;

  /** Takes the date that the case's clocks show. */
  public Jdk(Machine machine, Predicate<Clock> isTheCases, Supplier<Term> today) {
    this.machine = machine;
    this.ambient = new Ambient(machine, isTheCases, today);
    this.carriers = new Carriers(machine);
    this.basics = new Basics(machine);
    this.texts = new TextModel(machine);
    this.always =
        List.of(
            ambient,
            basics,
            new TextHelpers(machine),
            new Orderings(machine),
            new Collecting(machine, carriers));
    this.whenInvolved =
        List.of(
            new NumberModel(machine),
            new DecimalModel(machine),
            texts,
            new DateModel(machine),
            new Lookups(machine),
            new NumberStreams(machine),
            carriers);
  }

  @Override
  public Value call(Call call) {
    if (isChatter(call.owner()) && call.result() == void.class) {
      return Value.NULL;
    }
    Value result = first(always, call);
    if (result != null) {
      return result;
    }
    if (isChatter(call.owner())
        || call.arguments().stream().noneMatch(machine.heap()::isInvolved)) {
      return carriers.plainly(call);
    }
    result = first(whenInvolved, call);
    return result != null ? result : Unmodelled.call(machine, call, "has no model");
  }

  private static @Nullable Value first(List<Model> models, Call call) {
    for (Model model : models) {
      Value result = model.apply(call);
      if (result != null) {
        return result;
      }
    }
    return null;
  }

  @Override
  public Term text(Value value) {
    return texts.of(value);
  }

  @Override
  public Term equal(Value a, Value b) {
    return basics.equal(a, b);
  }

  @Override
  public boolean standsIn(Executable member) {
    return isChatter(member.getDeclaringClass()) || TextHelpers.knows(member);
  }

  private static boolean isChatter(Class<?> type) {
    return LOGGER.matcher(type.getName()).matches();
  }

  static Method method(Class<?> owner, String name, Class<?>... parameters) {
    try {
      return owner.getMethod(name, parameters);
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException(e);
    }
  }

  /**
   * Calls a lambda, or any other object as the one method of a parameter's functional interface.
   */
  static Value apply(Machine machine, Class<?> type, Value function, List<Value> arguments) {
    Method work = Stream.of(type.getMethods()).filter(Closure::isItsWork).findFirst().orElseThrow();
    return machine.invoke(work, Stream.concat(Stream.of(function), arguments.stream()).toList());
  }
}
