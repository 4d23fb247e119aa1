package dev.solvi.regions.internal.library;

import static java.time.temporal.ChronoUnit.DAYS;
import static java.time.temporal.ChronoUnit.HOURS;
import static java.time.temporal.ChronoUnit.MILLIS;
import static java.time.temporal.ChronoUnit.MINUTES;
import static java.time.temporal.ChronoUnit.NANOS;
import static java.time.temporal.ChronoUnit.SECONDS;

import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.LibraryCall;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.PureFunction;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import dev.solvi.regions.internal.term.Timeline;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * {@code Instant}, {@code LocalDateTime}, {@code LocalTime} and {@code Duration}, each as its
 * seconds on the {@link Timeline}.
 */
final class TimeModel implements LibraryModel {
  private static final Set<String> OF_THE_DATE =
      Set.of("getYear", "getMonth", "getMonthValue", "getDayOfMonth", "getDayOfWeek");
  private static final Set<String> MOVING_THE_DATE =
      Set.of("plusMonths", "minusMonths", "plusYears", "minusYears", "withDayOfMonth");

  private final SymbolicMachine machine;
  private final TimeArithmetic arithmetic;

  TimeModel(SymbolicMachine machine) {
    this.machine = machine;
    this.arithmetic = new TimeArithmetic(machine);
  }

  /** Returns a time's seconds, and throws into the running code if it is null. */
  static Term secondsOf(ConcolicValue time) {
    return time.isSymbolic() ? time.term() : Terms.of(Timeline.secondsOf(time.nonNull()));
  }

  @Override
  public @Nullable ConcolicValue apply(LibraryCall call) {
    boolean onATime = call.hasReceiver() && Timeline.includes(call.get(0).type());
    if (!call.owner().getPackageName().startsWith("java.time")
        && !(onATime && call.is("equals/2", "compareTo/2"))) {
      return null;
    }
    Term relation = onATime && call.count() == 2 ? relation(call) : null;
    if (relation != null) {
      return machine.value(relation);
    }
    if (call.concerns(LocalDateTime.class) && OF_THE_DATE.contains(call.name())) {
      return onTheDate(call);
    }

    Term result = onATime ? ofATime(call) : ofOtherValues(call);
    result = result == null ? arithmetic.apply(call) : result;
    if (result == null) {
      return null;
    }
    // A method of Temporal declares only that it returns another one.
    Class<?> type = call.result().isInterface() ? call.get(0).type() : call.result();
    Sort sort = Timeline.includes(type) ? Sort.DECIMAL : Sort.of(type);
    return machine.value(named(Terms.convert(result, sort), call), type);
  }

  private static @Nullable Term relation(LibraryCall call) {
    ConcolicValue other = call.get(1);
    if (other.isNull() || other.type() != call.get(0).type()) {
      return call.is("equals/2") ? Conditions.FALSE : null;
    }
    Term a = shown(call.get(0));
    Term b = shown(other);
    return switch (call.name()) {
      case "isBefore" -> Conditions.less(a, b);
      case "isAfter" -> Conditions.less(b, a);
      case "equals", "isEqual" -> Conditions.equal(a, b);
      case "compareTo" -> named(order(a, b, other.type()), call);
      default -> null;
    };
  }

  /** {@code compareTo} may return more than 1, so the solver is told only its sign. */
  @SuppressWarnings("unchecked") // each of these types is comparable with itself
  private static Term order(Term a, Term b, Class<?> type) {
    PureFunction distance =
        PureFunction.of(
            List.of("compareTo", type),
            "compare(%s, %s)",
            both ->
                Math.abs(
                    ((Comparable<Object>) Timeline.at((BigDecimal) both.get(0), type))
                        .compareTo(Timeline.at((BigDecimal) both.get(1), type))));
    Term any = Terms.call(distance, Sort.INT, a, b);
    Term size = Terms.choose(Conditions.less(Terms.of(0), any), any, Terms.of(1));
    Term notLess = Terms.choose(Conditions.less(b, a), size, Terms.of(0));
    return Terms.choose(Conditions.less(a, b), Terms.negate(size), notLess);
  }

  private @Nullable Term ofATime(LibraryCall call) {
    Term time = secondsOf(call.get(0));
    if (call.concerns(LocalDateTime.class) && MOVING_THE_DATE.contains(call.name())) {
      return Terms.add(Timeline.startOf(onTheDate(call).term()), since(DAYS, time));
    }
    Term zero = Terms.like(time, 0);
    return switch (call.form()) {
      case "isZero/1" -> Conditions.equal(time, zero);
      case "isNegative/1" -> Conditions.less(time, zero);
      case "isPositive/1" -> Conditions.less(zero, time);
      case "getEpochSecond/1", "getSeconds/1", "toSeconds/1", "toSecondOfDay/1" ->
          floor(time, SECONDS);
      case "toMinutes/1" -> truncated(floor(time, SECONDS), MINUTES);
      case "toHours/1" -> truncated(floor(time, SECONDS), HOURS);
      case "toDays/1" -> truncated(floor(time, SECONDS), DAYS);
      case "toMillis/1" -> arithmetic.asALong(truncated(time, MILLIS));
      case "toEpochMilli/1" -> arithmetic.asALong(floor(time, MILLIS));
      case "getHour/1" -> floor(since(DAYS, time), HOURS);
      case "getMinute/1" -> floor(since(HOURS, time), MINUTES);
      case "getSecond/1" -> floor(since(MINUTES, time), SECONDS);
      case "getNano/1" -> floor(since(SECONDS, time), NANOS);
      case "toLocalDate/1" -> dateOf(time);
      case "toLocalTime/1" -> since(DAYS, time);
      case "toInstant/2" ->
          call.get(1).object() instanceof ZoneOffset offset && isAConstant(offset)
              ? Terms.subtract(time, Terms.like(time, offset.getTotalSeconds()))
              : null;
      case "truncatedTo/2" ->
          !call.concerns(Duration.class) && unit(call.get(1)) instanceof ChronoUnit unit
              ? Timeline.floor(time, unit.getDuration())
              : null;
      case "until/3" -> between(call.get(2), call.get(0), call.get(1));
      default -> null;
    };
  }

  private @Nullable Term ofOtherValues(LibraryCall call) {
    if (call.is("ChronoUnit.between", "TemporalUnit.between")) {
      return between(call.get(0), call.get(1), call.get(2));
    } else if (call.is("Duration.between")) {
      return distance(call.get(0), call.get(1));
    } else if (call.is("atStartOfDay/1")) {
      return Timeline.startOf(call.term(0));
    } else if (call.is("atTime/2", "LocalDateTime.of")
        && call.get(1).object() instanceof LocalTime) {
      return Terms.add(Timeline.startOf(call.term(0)), secondsOf(call.get(1)));
    } else if (call.is("LocalDateTime.ofInstant")
        && call.get(1).object() instanceof ZoneOffset offset
        && isAConstant(offset)) {
      Term time = secondsOf(call.get(0));
      Term local = Terms.add(time, Terms.like(time, offset.getTotalSeconds()));
      return arithmetic.within(LocalDateTime.class, local);
    }
    return null;
  }

  /** The zone of the decision's clock is an input, though it looks like any other. */
  private boolean isAConstant(ZoneOffset offset) {
    return !machine.heap().dependsOnInput(ConcolicValue.of(offset));
  }

  /** Finer units than seconds overflow, and the JDK's versions round them differently. */
  private @Nullable Term between(ConcolicValue units, ConcolicValue from, ConcolicValue to) {
    Term distance = distance(from, to);
    return distance != null
            && unit(units) instanceof ChronoUnit unit
            && unit.compareTo(SECONDS) >= 0
            && (unit != DAYS || from.type() != LocalTime.class)
        ? truncated(distance, unit)
        : null;
  }

  private static @Nullable Term distance(ConcolicValue from, ConcolicValue to) {
    return Timeline.includes(from.type()) && from.type() == to.type()
        ? Terms.subtract(secondsOf(to), secondsOf(from))
        : null;
  }

  /** Returns a unit that is always equally long and at most a day; null for any other value. */
  private @Nullable Object unit(ConcolicValue value) {
    return machine.concretize(value).object() instanceof ChronoUnit unit
            && unit.compareTo(DAYS) <= 0
        ? unit
        : null;
  }

  /** Calls the method of the same name on the date of a {@code LocalDateTime}. */
  private ConcolicValue onTheDate(LibraryCall call) {
    Term date = Terms.named(dateOf(secondsOf(call.get(0))), "%s", shown(call.get(0)));
    var arguments = new ArrayList<>(call.arguments());
    arguments.set(0, machine.value(date));
    return machine.invoke(
        JdkModels.method(LocalDate.class, call.name(), call.member().getParameterTypes()),
        arguments);
  }

  private static Term dateOf(Term time) {
    return Terms.convert(Terms.convert(floor(time, DAYS), Sort.LONG), Sort.DATE);
  }

  /** Returns the seconds since the day, or another unit, began. */
  private static Term since(ChronoUnit unit, Term time) {
    return Terms.subtract(time, Timeline.floor(time, unit.getDuration()));
  }

  private static Term floor(Term seconds, ChronoUnit unit) {
    return Timeline.count(seconds, unit.getDuration(), RoundingMode.FLOOR);
  }

  private static Term truncated(Term seconds, ChronoUnit unit) {
    return Timeline.count(seconds, unit.getDuration(), RoundingMode.DOWN);
  }

  /** Has a result printed as the call that gave it. */
  private static Term named(Term result, LibraryCall call) {
    int receivers = call.hasReceiver() ? 1 : 0;
    String format =
        (call.hasReceiver() ? "%s." + call.name() : call.qualifiedName())
            + call.arguments().stream()
                .skip(receivers)
                .map(each -> "%s")
                .collect(Collectors.joining(", ", "(", ")"));
    return Terms.named(
        result, format, call.arguments().stream().map(TimeModel::shown).toArray(Term[]::new));
  }

  /** Returns a value's term, which for a constant time prints as that time. */
  private static Term shown(ConcolicValue value) {
    return value.isSymbolic() || !Timeline.includes(value.type())
        ? value.term()
        : Terms.spelled(secondsOf(value), value.nonNull().toString());
  }
}
