package dev.solvi.regions.internal.library;

import static java.time.temporal.ChronoField.DAY_OF_MONTH;
import static java.time.temporal.ChronoField.MONTH_OF_YEAR;
import static java.time.temporal.ChronoField.YEAR;

import dev.solvi.engine.internal.model.EnumWords;
import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.InterpreterAbort;
import dev.solvi.regions.internal.machine.LibraryCall;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Op;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import dev.solvi.regions.internal.term.UsualConditions;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Month;
import java.time.Period;
import java.time.Year;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code LocalDate}, and the distances between two. */
final class DateModel implements LibraryModel {
  private static final int MONTHS = 12;
  private static final int WEEK = 7;
  private static final long MAX_SHIFT = 1_000_000_000_000_000L;

  private final SymbolicMachine machine;
  private final IdentityHashMap<Object, List<Term>> periods = new IdentityHashMap<>();

  DateModel(SymbolicMachine machine) {
    this.machine = machine;
  }

  @Override
  public @Nullable ConcolicValue apply(LibraryCall call) {
    if (call.is("Period.between")) {
      // Period.ZERO is shared, so a period of the same length with its own identity stands for it.
      Period real =
          Period.between((LocalDate) call.get(0).nonNull(), (LocalDate) call.get(1).nonNull());
      Period period = real.isZero() ? Period.of(1, -MONTHS, 0) : real;
      periods.put(period, List.of(call.term(0), call.term(1)));
      machine.heap().markDependent(period);
      return ConcolicValue.of(period);
    }
    if (call.is("getMonth/1") && call.concerns(LocalDate.class)) {
      return constant(Month.values(), field(MONTH_OF_YEAR, call.term(0)), call);
    }
    if (call.is("getDayOfWeek/1") && call.concerns(LocalDate.class)) {
      Term sinceAMonday = Terms.add(Terms.convert(call.term(0), Sort.LONG), Terms.of(3L));
      Term weekday = Terms.floorModulo(sinceAMonday, Terms.of((long) WEEK));
      return constant(DayOfWeek.values(), Terms.add(weekday, Terms.of(1L)), call);
    }
    Term result = term(call);
    return result == null
        ? null
        : machine.value(
            result.sort().isIntegral() ? Terms.convert(result, Sort.of(call.result())) : result);
  }

  private @Nullable Term term(LibraryCall call) {
    List<Term> ends = call.hasReceiver() ? periods.get(call.get(0).nonNull()) : null;
    if (ends != null) {
      Term months = monthsBetween(ends.get(0), ends.get(1));
      Term part =
          switch (call.name()) {
            case "getYears" -> divide(months, MONTHS);
            case "getMonths" -> Terms.arithmetic(Op.REMAINDER, months, Terms.like(months, MONTHS));
            case "toTotalMonths" -> months;
            default -> throw new InterpreterAbort(call + " has no model");
          };
      return Terms.named(
          part, "Period.between(%s, %s)." + call.name() + "()", ends.get(0), ends.get(1));
    }
    if (call.is("between/3") && call.get(0).object() instanceof ChronoUnit unit) {
      return between(unit, call.term(1), call.term(2));
    }
    if (!call.concerns(LocalDate.class)) {
      return null;
    }
    if (call.hasReceiver()) {
      return operation(call, call.term(0));
    }
    return call.is("of/3") && call.parameter(1) == int.class
        ? date(call.term(0), call.term(1), call.term(2))
        : null;
  }

  private @Nullable Term operation(LibraryCall call, Term date) {
    Term last = call.term(call.count() - 1);
    Matcher shift = Pattern.compile("(plus|minus)(Days|Weeks|Months|Years)").matcher(call.name());
    if (shift.matches()) {
      Term amount = shift.group(1).equals("plus") ? last : Terms.negate(last);
      ChronoUnit unit = ChronoUnit.valueOf(shift.group(2).toUpperCase(Locale.ROOT));
      String format = "%s." + call.name() + "(%s)";
      Term shown = Terms.named(date.isConstant() ? last : date, format, date, last);
      return Terms.named(shifted(date, amount, unit, shown), format, date, last);
    }
    if (call.is("until/3") && call.get(2).object() instanceof ChronoUnit unit) {
      return between(unit, date, call.term(1));
    }
    return switch (last.sort() == Sort.OTHER ? "" : call.form()) {
      case "isBefore/2" -> Conditions.less(date, last);
      case "isAfter/2" -> Conditions.less(last, date);
      case "isEqual/2" -> Conditions.equal(date, last);
      case "compareTo/2" -> Terms.compare(date, last);
      case "toEpochDay/1" -> Terms.convert(date, Sort.LONG);
      case "getYear/1" -> field(YEAR, date);
      case "getMonthValue/1" -> field(MONTH_OF_YEAR, date);
      case "getDayOfMonth/1" -> field(DAY_OF_MONTH, date);
      case "withDayOfMonth/2" -> date(field(YEAR, date), field(MONTH_OF_YEAR, date), last);
      default -> null;
    };
  }

  private ConcolicValue constant(Enum<?>[] constants, Term number, LibraryCall call) {
    ConcolicValue chosen =
        machine.selector().select(number, 1, Stream.of(constants).map(ConcolicValue::of).toList());
    return machine.value(
        Terms.named(chosen.term(), "%s." + call.name() + "()", call.term(0)), chosen.type());
  }

  private Term date(Term year, Term month, Term day) {
    machine.require(
        Conditions.and(
            Conditions.between(year, Year.MIN_VALUE, Year.MAX_VALUE),
            Conditions.between(month, 1, MONTHS),
            Conditions.between(day, 1, 31)),
        () -> new DateTimeException(""));
    Term date = Terms.apply(Op.DATE_OF, Sort.DATE, year, month, day);
    machine.require(
        Conditions.or(
            Conditions.atMost(day, Terms.of(28)), Conditions.equal(field(DAY_OF_MONTH, date), day)),
        () -> new DateTimeException(""));
    return date;
  }

  private Term shifted(Term date, Term amount, ChronoUnit unit, Term shown) {
    // Beyond this the JDK throws one of two exceptions; that is not modelled.
    if (!machine.decide(Conditions.between(amount, -MAX_SHIFT, MAX_SHIFT))) {
      throw new InterpreterAbort(
          "a date moves by more than 10^15 "
              + EnumWords.of(unit)
              + "; bound that with solvi.ranges");
    }
    if (unit == ChronoUnit.DAYS || unit == ChronoUnit.WEEKS) {
      Term days = Terms.multiply(amount, Terms.like(amount, unit == ChronoUnit.DAYS ? 1 : WEEK));
      Term day = Terms.add(Terms.convert(date, Sort.LONG), days);
      requireInTheCalendar(day, LocalDate.MIN.toEpochDay(), LocalDate.MAX.toEpochDay(), shown);
      return Terms.convert(day, Sort.DATE);
    }
    // Whole numbers of one sort solve faster, where they cannot overflow.
    boolean small = amount.bounds().low().abs().max(amount.bounds().high()).bitLength() < 30;
    Sort sort = small ? Sort.INT : Sort.LONG;
    Term count = Terms.convert(amount, sort);
    Term month = field(MONTH_OF_YEAR, date);
    if (unit == ChronoUnit.MONTHS) {
      Term months = Terms.add(Terms.convert(Terms.subtract(month, Terms.of(1)), sort), count);
      count = Terms.floorDivide(months, Terms.like(months, MONTHS));
      month =
          Terms.add(
              Terms.convert(Terms.floorModulo(months, Terms.like(months, MONTHS)), Sort.INT),
              Terms.of(1));
    }
    Term year = Terms.add(Terms.convert(field(YEAR, date), sort), count);
    requireInTheCalendar(year, Year.MIN_VALUE, Year.MAX_VALUE, shown);
    return sameDayIn(Terms.convert(year, Sort.INT), month, date);
  }

  private void requireInTheCalendar(Term position, long first, long last, Term shown) {
    boolean inside =
        position.bounds().low().longValue() >= first
            && position.bounds().high().longValue() <= last;
    if (!inside) {
      machine.require(
          UsualConditions.inTheCalendar(Conditions.between(position, first, last), shown),
          () -> new DateTimeException(""));
    }
  }

  private static Term sameDayIn(Term year, Term month, Term date) {
    return Terms.apply(Op.DATE_OF, Sort.DATE, year, month, field(DAY_OF_MONTH, date));
  }

  private static @Nullable Term between(ChronoUnit unit, Term from, Term to) {
    if (from.sort() != Sort.DATE || to.sort() != Sort.DATE) {
      return null;
    }
    Term days = Terms.subtract(Terms.convert(to, Sort.LONG), Terms.convert(from, Sort.LONG));
    Term count =
        switch (unit) {
          case DAYS -> days;
          case WEEKS -> divide(days, WEEK);
          case MONTHS -> monthsBetween(from, to);
          case YEARS -> divide(monthsBetween(from, to), MONTHS);
          default -> null;
        };
    return count == null ? null : Terms.named(count, unit.name() + ".between(%s, %s)", from, to);
  }

  /** Counts full months as the JDK does, from dates packed with 32 days to a month. */
  private static Term monthsBetween(Term from, Term to) {
    return divide(Terms.subtract(packed(to), packed(from)), 32);
  }

  private static Term packed(Term date) {
    Function<ChronoField, Term> part = field -> Terms.convert(field(field, date), Sort.LONG);
    Term years = Terms.multiply(part.apply(YEAR), Terms.of(32L * MONTHS));
    Term months = Terms.multiply(part.apply(MONTH_OF_YEAR), Terms.of(32L));
    return Terms.add(Terms.add(years, months), part.apply(DAY_OF_MONTH));
  }

  private static Term divide(Term a, int by) {
    return Terms.arithmetic(Op.DIVIDE, a, Terms.like(a, by));
  }

  private static Term field(ChronoField field, Term date) {
    return Terms.detailed(Op.FIELD, Sort.INT, field, date);
  }
}
