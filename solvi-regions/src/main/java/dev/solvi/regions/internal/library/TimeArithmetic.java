package dev.solvi.regions.internal.library;

import dev.solvi.regions.internal.machine.LibraryCall;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import dev.solvi.regions.internal.term.Timeline;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes durations and moves times, with the exceptions that the JDK throws on overflow. */
record TimeArithmetic(SymbolicMachine machine) {
  private static final Pattern BY_A_UNIT =
      Pattern.compile("(plus|minus|of)(Nanos|Millis|Seconds|Minutes|Hours|Days|Weeks)");
  private static final Duration SECOND = Duration.ofSeconds(1);
  private static final Duration DAY = Duration.ofDays(1);

  /** Returns the seconds of the call's result, or null if it is none of these operations. */
  @Nullable Term apply(LibraryCall call) {
    boolean ofADuration = call.concerns(Duration.class);
    if (!ofADuration && !call.concerns(Instant.class) && !call.concerns(LocalDateTime.class)) {
      return null;
    }
    Matcher named = BY_A_UNIT.matcher(call.name());
    if (named.matches() && call.count() == (call.hasReceiver() ? 2 : 1)) {
      Duration unit = ChronoUnit.valueOf(named.group(2).toUpperCase(Locale.ROOT)).getDuration();
      Term amount = Timeline.times(call.term(call.count() - 1), unit);
      return call.hasReceiver() ? moved(call, amount, unit) : asADuration(amount);
    }
    return switch (call.form()) {
      case "plus/2", "minus/2" ->
          call.get(1).nonNull() instanceof Duration
              ? moved(call, TimeModel.secondsOf(call.get(1)), SECOND)
              : null;
      case "plus/3", "minus/3" ->
          machine.concretize(call.get(2)).nonNull() instanceof ChronoUnit unit
                  && unit.compareTo(ChronoUnit.DAYS) <= 0
              ? moved(call, Timeline.times(call.term(1), unit.getDuration()), unit.getDuration())
              : null;
      case "ofEpochMilli/1" -> Timeline.times(call.term(0), Duration.ofMillis(1));
      case "ofEpochSecond/1" -> within(Instant.class, Timeline.times(call.term(0), SECOND));
      case "abs/1" -> asADuration(Terms.abs(TimeModel.secondsOf(call.get(0))));
      case "negated/1" -> asADuration(Terms.negate(TimeModel.secondsOf(call.get(0))));
      case "multipliedBy/2" ->
          asADuration(
              Terms.multiply(
                  TimeModel.secondsOf(call.get(0)), Terms.convert(call.term(1), Sort.DECIMAL)));
      default -> null;
    };
  }

  /**
   * The JDK adds in a long: seconds, or days for a local time. It converts a larger unit first, and
   * a smaller one cannot overflow.
   */
  private Term moved(LibraryCall call, Term amount, Duration unit) {
    Term signed = call.name().startsWith("plus") ? amount : Terms.negate(amount);
    Term result = Terms.add(TimeModel.secondsOf(call.get(0)), signed);
    Class<?> type = call.get(0).type();
    Duration counted = type == LocalDateTime.class ? DAY : SECOND;
    if (unit.compareTo(counted) > 0) {
      requireALong(signed, counted);
    }
    if (unit.compareTo(counted) >= 0 || type == Duration.class) {
      requireALong(result, counted);
    }
    return type == Duration.class ? result : within(type, result);
  }

  private Term asADuration(Term seconds) {
    requireALong(seconds, SECOND);
    return seconds;
  }

  /** Returns a whole decimal, and throws into the running code if no long holds it. */
  Term asALong(Term whole) {
    requireALong(whole, SECOND);
    return whole;
  }

  private void requireALong(Term seconds, Duration unit) {
    BigDecimal limit = BigDecimal.valueOf(Long.MIN_VALUE).multiply(Timeline.secondsOf(unit));
    machine.require(
        Terms.named(
            Conditions.and(
                Conditions.atMost(Terms.of(limit), seconds),
                Conditions.less(seconds, Terms.of(limit.negate()))),
            "fitsALong(%s)",
            seconds),
        ArithmeticException::new);
  }

  /** Returns the seconds, and throws into the running code if they lie beyond a type's ends. */
  Term within(Class<?> type, Term seconds) {
    Object first = type == Instant.class ? Instant.MIN : LocalDateTime.MIN;
    Object last = type == Instant.class ? Instant.MAX : LocalDateTime.MAX;
    machine.require(
        Terms.named(
            Conditions.and(
                Conditions.atMost(Terms.of(Timeline.secondsOf(first)), seconds),
                Conditions.atMost(seconds, Terms.of(Timeline.secondsOf(last)))),
            "fits" + type.getSimpleName() + "(%s)",
            seconds),
        () -> new DateTimeException(""));
    return seconds;
  }
}
