package dev.solvi.regions.internal.library;

import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.InterpreterAbort;
import dev.solvi.regions.internal.machine.LibraryCall;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.term.Term;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Detects calls that depend on more than the input: time, randomness, threads, I/O, or state from
 * earlier decisions. Only {@code LocalDate.now(clock)} is modelled; the rest are gaps.
 */
record EnvironmentModel(SymbolicMachine machine, Predicate<Clock> isCaseClock, Supplier<Term> today)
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
          "System\\.get(env|Propert\\w+)|Boolean\\.getBoolean|Integer\\.getInteger|Long\\.getLong|\\w*ThreadLocal\\.get");
  private static final Pattern IO_CLASSES =
      Pattern.compile(
          "java\\.(net\\.(http|Socket|URLConnection)|sql\\.(Conn|\\w*Statement|Result|Driver)|nio\\.file\\.Files|io\\.File).*");
  private static final Pattern CHANGES =
      Pattern.compile(
          "(add|put|remove|clear|compute|merge|replace|retain|offer|poll|push|pop|set|append|sort|getAnd|incrementAnd|decrementAnd|updateAnd|accumulate|compareAnd|increment)\\w*");

  @Override
  public @Nullable ConcolicValue apply(LibraryCall call) {
    if (call.is("System.exit", "Runtime.exit", "Runtime.halt")) {
      throw new InterpreterAbort(call + " would end the JVM");
    }
    if (startsAThread(call)) {
      throw new InterpreterAbort(call + " may run on another thread, which is not followed");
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
      if (readsTheTime) {
        var unused = today.get(); // gives each real call a time, the same for every version
      }
      machine.gap(
          (call.owner().getName().endsWith("Hooks") ? "the time or a random value" : call)
              + " does not follow from the input"
              + (call.name().equals("now") ? "; give it a Clock" : ""));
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

  private static boolean startsAThread(LibraryCall call) {
    return call.is("Thread.start")
        || call.name().endsWith("Async")
        || (call.hasReceiver() && call.concerns(Executor.class));
  }

  private @Nullable ConcolicValue ofTheClock(LibraryCall call) {
    if (call.is("LocalDate.now")) {
      return machine.value(today.get());
    }
    if (!call.name().equals("getZone")) {
      machine.gap(call + " reads the time, of which only LocalDate.now(clock) is followed");
    }
    return null;
  }
}
