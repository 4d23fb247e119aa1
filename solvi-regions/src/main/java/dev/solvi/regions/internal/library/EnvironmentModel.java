package dev.solvi.regions.internal.library;

import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.time.ChanceHooks;
import dev.solvi.engine.internal.time.JavaTimeHooks;
import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.InterpreterAbort;
import dev.solvi.regions.internal.machine.LibraryCall;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import dev.solvi.regions.internal.term.Timeline;
import java.lang.reflect.Method;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Set;
import java.util.Timer;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Detects calls that depend on more than the input: time, randomness, threads, I/O, or state from
 * earlier decisions. The time as a date, an instant or a local time is modelled; the rest are gaps.
 */
record EnvironmentModel(
    SymbolicMachine machine,
    Predicate<Clock> isCaseClock,
    Supplier<Term> today,
    Function<Class<?>, Term> now)
    implements LibraryModel {
  /** A method reference such as {@code LocalDate::now} already leads to one of the hooks. */
  private static final Pattern TIME =
      Pattern.compile(
          "\\w+\\.now|System\\.currentTimeMillis|Clock\\.system\\w*|Calendar\\.getInstance|ZoneId\\.systemDefault|TimeZone\\.getDefault|(Java|Old)TimeHooks\\.\\w+");

  private static final Pattern CHANCE =
      Pattern.compile(
          "System\\.nanoTime|(Strict)?Math\\.random|UUID\\.randomUUID|\\w*Random\\w*\\.next\\w+|ChanceHooks\\.\\w+");
  private static final Pattern SYSTEM_SETTINGS =
      Pattern.compile(
          "System\\.get(env|Propert\\w+)|Boolean\\.getBoolean|Integer\\.getInteger|Long\\.getLong|\\w*ThreadLocal\\.get|MDC\\.get\\w*");
  private static final Pattern IO_CLASSES =
      Pattern.compile(
          "java\\.(net\\.(http|Socket|URLConnection)|sql\\.(Conn|\\w*Statement|Result|Driver)|nio\\.file\\.Files|io\\.File).*");
  private static final Pattern CHANGES =
      Pattern.compile(
          "(add|put|remove|clear|compute|merge|replace|retain|offer|poll|push|pop|set|append|sort|getAnd|incrementAnd|decrementAnd|updateAnd|accumulate|compareAnd|increment)\\w*");

  private static final Set<Class<?>> STAMPS =
      Set.of(Instant.class, LocalDateTime.class, OffsetDateTime.class, ZonedDateTime.class);

  @Override
  public @Nullable ConcolicValue apply(LibraryCall call) {
    if (call.is("System.exit", "Runtime.exit", "Runtime.halt")) {
      throw new InterpreterAbort(call + " would end the JVM");
    }
    if (startsAThread(call)) {
      throw new InterpreterAbort(call + " may run on another thread, which is not followed");
    }
    if (call.arguments().stream().anyMatch(each -> machine.heap().stampOf(each) != null)) {
      List<ConcolicValue> arguments = call.arguments().stream().map(this::followed).toList();
      ConcolicValue result =
          new TimeModel(machine).apply(new LibraryCall(call.member(), arguments));
      if (result != null) {
        return result;
      }
      machine.gap(call + " looks at the time of day, which is not followed");
    }
    List<Clock> clocks =
        call.arguments().stream()
            .filter(each -> !each.isDeferred() && each.object() instanceof Clock)
            .map(each -> (Clock) each.nonNull())
            .toList();
    if (clocks.stream().anyMatch(isCaseClock)) {
      return ofTheClock(call);
    }
    boolean readsTheTime =
        TIME.matcher(call.qualifiedName()).matches()
            || (call.is("new Date", "new GregorianCalendar") && call.count() == 0);
    if (clocks.isEmpty() && (readsTheTime || CHANCE.matcher(call.qualifiedName()).matches())) {
      return ofTimeOrChance(call, readsTheTime);
    } else if (IO_CLASSES.matcher(call.owner().getName()).matches()
        || SYSTEM_SETTINGS.matcher(call.qualifiedName()).matches()
        || clocks.stream()
            .anyMatch(clock -> !clock.equals(Clock.fixed(clock.instant(), clock.getZone())))) {
      machine.gap(call + " reaches outside the decision");
    } else if (call.hasReceiver()
        && call.owner().getName().matches("java\\.(util\\..*|lang\\.StringBu\\w+)")
        && machine.heap().isPreexisting(call.get(0).nonNull())
        && CHANGES.matcher(call.name()).matches()) {
      machine.gap(call + " keeps state from one decision to the next");
    }
    return null;
  }

  private @Nullable ConcolicValue ofTimeOrChance(LibraryCall call, boolean readsTheTime) {
    if (readsTheTime) {
      Term date = today.get(); // gives each real call a time, the same for every version
      if (machine.readSystemTime() && call.count() == 0) {
        if (call.result() == LocalDate.class) {
          return machine.value(date);
        } else if (STAMPS.contains(call.result())) {
          Method now = JdkModels.method(call.result(), "now", Clock.class);
          Object time =
              new LibraryCall(now, List.of(ConcolicValue.of(JavaTimeHooks.system()))).execute();
          return stamp(time, "now()");
        }
      }
    }
    machine.gap(
        (call.owner().getName().endsWith("Hooks") ? "the time or a random value" : call)
            + " does not follow from the input");
    // The same in each version, so that it hides no other difference.
    return call.is("UUID.randomUUID") ? ConcolicValue.of(ChanceHooks.id()) : null;
  }

  /** Gives a time stamp its term. That makes the time of day an input, so storing it does not. */
  private ConcolicValue followed(ConcolicValue value) {
    String source = machine.heap().stampOf(value);
    return source != null && Timeline.includes(value.type())
        ? machine.value(Terms.named(now.apply(value.type()), source), value.type())
        : value;
  }

  private ConcolicValue stamp(@Nullable Object time, String call) {
    Object made = requireNonNull(time);
    return machine.heap().stamp(made, made.getClass().getSimpleName() + "." + call);
  }

  private static boolean startsAThread(LibraryCall call) {
    return call.is("Thread.start", "Thread.startVirtualThread", "ForkJoinTask.fork")
        || call.concerns(Timer.class)
        || call.name().endsWith("Async")
        || (call.hasReceiver() && call.concerns(Executor.class));
  }

  private @Nullable ConcolicValue ofTheClock(LibraryCall call) {
    if (call.is("LocalDate.now")) {
      return machine.value(today.get());
    }
    if (STAMPS.contains(call.result()) && call.is("now/1", "instant/1")) {
      return stamp(call.execute(), "now(clock)");
    }
    if (call.name().equals("getZone")) {
      machine.heap().markDependent(call.execute());
    } else {
      machine.gap(call + " reads the time in a way that is not followed");
    }
    return null;
  }
}
