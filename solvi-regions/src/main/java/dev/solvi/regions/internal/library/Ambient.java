package dev.solvi.regions.internal.library;

import dev.solvi.regions.internal.machine.Call;
import dev.solvi.regions.internal.machine.Halt;
import dev.solvi.regions.internal.machine.Machine;
import dev.solvi.regions.internal.machine.Value;
import dev.solvi.regions.internal.term.Term;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Calls that reach beyond the input: to the time, to chance, to other threads, to files, or to
 * earlier decisions.
 */
record Ambient(Machine machine, Predicate<Clock> isTheCases, Supplier<Term> today)
    implements Model {
  private static final Pattern CHANCE =
      Pattern.compile(
          "\\w+\\.now|System\\.(currentTimeMillis|nanoTime)|Clock\\.system\\w*|(Strict)?Math\\.random|UUID\\.randomUUID|\\w*Random\\w*\\.next\\w+|Calendar\\.getInstance");
  private static final Pattern SURROUNDINGS =
      Pattern.compile(
          "System\\.get(env|Propert\\w+)|Boolean\\.getBoolean|Integer\\.getInteger|Long\\.getLong|\\w*ThreadLocal\\.get");
  private static final Pattern OUTSIDE =
      Pattern.compile(
          "java\\.(net\\.(http|Socket|URLConnection)|sql\\.(Conn|\\w*Statement|Result|Driver)|nio\\.file\\.Files|io\\.File).*");
  private static final Pattern CHANGES =
      Pattern.compile(
          "(add|put|remove|clear|compute|merge|replace|retain|offer|poll|push|pop|set|append|sort|getAnd|incrementAnd|decrementAnd|updateAnd|accumulate|compareAnd|increment)\\w*");

  @Override
  public @Nullable Value apply(Call call) {
    if (call.toString().matches("(System|Runtime)\\.(exit|halt)")) {
      throw new Halt(call + " would end the JVM");
    }
    if (startsAThread(call)) {
      throw new Halt(call + " may run on another thread, which is not followed");
    }
    List<Clock> clocks =
        call.arguments().stream()
            .filter(each -> !each.isClosed() && each.object() instanceof Clock)
            .map(each -> (Clock) each.nonNull())
            .toList();
    if (clocks.stream().anyMatch(isTheCases)) {
      return ofTheClock(call);
    }
    if (clocks.isEmpty()
        && (CHANCE.matcher(call.toString()).matches()
            || (call.toString().matches("new (Date|GregorianCalendar)")
                && call.arguments().isEmpty()))) {
      machine
          .trail()
          .gap(
              call
                  + " does not follow from the input"
                  + (call.name().equals("now") ? "; give it a Clock" : ""));
    } else if (OUTSIDE.matcher(call.owner().getName()).matches()
        || SURROUNDINGS.matcher(call.toString()).matches()
        || clocks.stream()
            .anyMatch(clock -> !clock.equals(Clock.fixed(clock.instant(), clock.getZone())))) {
      machine.trail().gap(call + " reaches outside the decision");
    } else if (call.hasReceiver()
        && call.owner().getName().matches("java\\.(util\\..*|lang\\.StringBu\\w+)")
        && machine.heap().isOld(call.get(0).nonNull())
        && CHANGES.matcher(call.name()).matches()) {
      machine.trail().gap(call + " keeps state from one decision to the next");
    }
    return null;
  }

  private static boolean startsAThread(Call call) {
    return call.toString().equals("Thread.start")
        || call.name().endsWith("Async")
        || (call.hasReceiver() && call.concerns(Executor.class));
  }

  private @Nullable Value ofTheClock(Call call) {
    if (call.toString().equals("LocalDate.now")) {
      return machine.value(today.get());
    }
    if (!call.name().equals("getZone")) {
      machine.trail().gap(call + " reads the time, of which only LocalDate.now(clock) is followed");
    }
    return null;
  }
}
