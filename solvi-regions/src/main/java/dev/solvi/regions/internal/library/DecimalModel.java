package dev.solvi.regions.internal.library;

import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.InterpreterAbort;
import dev.solvi.regions.internal.machine.LibraryCall;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.DecimalScales;
import dev.solvi.regions.internal.term.Op;
import dev.solvi.regions.internal.term.PureFunction;
import dev.solvi.regions.internal.term.Rounding;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import dev.solvi.regions.internal.term.UsualConditions;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** {@code BigDecimal}. */
record DecimalModel(SymbolicMachine machine) implements LibraryModel {
  private static final Term ZERO = Terms.of(BigDecimal.ZERO);
  private static final Term ONE = Terms.of(BigDecimal.ONE);
  private static final int MAX_POWER = 4;
  private static final int MAX_EXPONENT = 2_000;

  /** A double's shortest decimal form is within half an ulp of it. */
  private static final PureFunction SHORTEST =
      PureFunction.of(
              "valueOf",
              "BigDecimal.valueOf(%s)",
              values -> BigDecimal.valueOf((Double) values.get(0)))
          .near(new BigDecimal("1.12e-16"));

  private static final PureFunction PLAIN_STRING =
      PureFunction.of(
          "toPlainString",
          "%s.toPlainString()",
          values -> ((BigDecimal) values.get(0)).toPlainString());

  @Override
  public @Nullable ConcolicValue apply(LibraryCall call) {
    if (call.concerns(BigDecimal.class)
        && call.name().equals("pow")
        && (call.count() == 3 || call.get(1).isSymbolic())) {
      return power(call);
    }
    if (!call.concerns(BigDecimal.class) || !settingsAreFixed(call)) {
      return null;
    }
    Term result = call.hasReceiver() ? operation(call, call.term(0)) : creation(call, call.term(0));
    return result == null ? null : machine.value(result);
  }

  /** Models a power as an uninterpreted function, for exponents at which it cannot throw. */
  private ConcolicValue power(LibraryCall call) {
    MathContext context =
        call.count() == 3 ? (MathContext) call.get(2).nonNull() : MathContext.UNLIMITED;
    boolean mayThrow =
        context.getRoundingMode() == RoundingMode.UNNECESSARY
            || (context.getPrecision() > 0
                && context.getPrecision() < String.valueOf(MAX_EXPONENT).length());
    if (mayThrow || !machine.decide(Conditions.between(call.term(1), 0, MAX_EXPONENT))) {
      throw new InterpreterAbort(
          "BigDecimal.pow is followed only for exponents from 0 to "
              + MAX_EXPONENT
              + "; bound this one with solvi.ranges");
    }
    Function<List<Object>, Object> body =
        values -> power((BigDecimal) values.get(0), (Integer) values.get(1), context);
    PureFunction pow = PureFunction.of(List.of("pow", context), "%s.pow(%s)", body);
    return machine.value(Terms.call(pow, Sort.DECIMAL, call.term(0), call.term(1)));
  }

  /**
   * The search also tries inputs that take another path, and must not compute a power of a billion
   * digits for them.
   */
  private static BigDecimal power(BigDecimal base, int exponent, MathContext context) {
    return base.pow(Objects.checkIndex(exponent, MAX_EXPONENT + 1), context);
  }

  /** Scales and rounding modes have to be constants. */
  private static boolean settingsAreFixed(LibraryCall call) {
    return call.arguments().stream()
        .skip(1)
        .allMatch(each -> each.sort() == Sort.DECIMAL || !each.isSymbolic());
  }

  private @Nullable Term creation(LibraryCall call, Term a) {
    if (call.is("valueOf/2")) {
      return Terms.multiply(
          Terms.convert(a, Sort.DECIMAL),
          Terms.of(BigDecimal.valueOf(1, (Integer) call.get(1).nonNull())));
    }
    if (call.count() > 1 || !a.sort().isNumber()) {
      return null;
    }
    machine.require(Conditions.isFinite(a), NumberFormatException::new);
    return a.sort().isFloating() && call.name().equals("valueOf")
        ? Terms.call(SHORTEST, Sort.DECIMAL, a, ONE)
        : Terms.convert(a, Sort.DECIMAL);
  }

  private @Nullable Term operation(LibraryCall call, Term a) {
    Object last = call.get(call.count() - 1).nonNull();
    if (last instanceof MathContext context) {
      return toPrecision(call, a, context);
    }
    return switch (call.form()) {
      case "add/2" -> Terms.add(a, call.term(1));
      case "subtract/2" -> Terms.subtract(a, call.term(1));
      case "multiply/2" -> Terms.multiply(a, call.term(1));
      case "negate/1" -> Terms.negate(a);
      case "abs/1" -> Terms.named(Terms.abs(a), "%s.abs()", a);
      case "min/2", "max/2" ->
          NumberModel.extreme(machine, a, call.term(1), call.name().equals("max"));
      case "signum/1" -> Terms.compare(a, ZERO);
      case "compareTo/2" -> Terms.compare(a, call.term(1));
      case "scale/1" -> DecimalScales.of(a);
      case "setScale/2" -> quotient(a, ONE, (Integer) last, RoundingMode.UNNECESSARY);
      case "setScale/3" -> quotient(a, ONE, (Integer) call.get(1).nonNull(), mode(last));
      case "divide/2" -> exactQuotient(a, call.term(1));
      case "divide/3" -> atItsOwnScale(a, call.term(1), mode(last));
      case "divide/4" -> quotient(a, call.term(1), (Integer) call.get(2).nonNull(), mode(last));
      case "movePointLeft/2", "movePointRight/2" ->
          moved(a, call.name().endsWith("Left") ? (Integer) last : -(Integer) last);
      case "stripTrailingZeros/1" ->
          near(
              "strip",
              "%s.stripTrailingZeros()",
              a,
              ONE,
              BigDecimal.ZERO,
              (x, y) -> x.stripTrailingZeros());
      case "pow/2" ->
          (Integer) last < 0 || (Integer) last > MAX_POWER
              ? null
              : Collections.nCopies((Integer) last, a).stream().reduce(ONE, Terms::multiply);
      case "intValue/1", "longValue/1", "floatValue/1", "doubleValue/1" ->
          Terms.convert(a, Sort.of(call.result()));
      case "intValueExact/1", "longValueExact/1" -> {
        Term whole = Terms.convert(a, Sort.of(call.result()));
        machine.require(
            Conditions.equal(Terms.convert(whole, Sort.DECIMAL), a), ArithmeticException::new);
        yield whole;
      }
      case "toPlainString/1" -> Terms.call(PLAIN_STRING, Sort.TEXT, a);
      default -> null;
    };
  }

  private static RoundingMode mode(Object given) {
    return given instanceof RoundingMode mode ? mode : RoundingMode.valueOf((Integer) given);
  }

  /** Divides at the dividend's scale. The solver knows the quotient only for the usual one. */
  private @Nullable Term atItsOwnScale(Term a, Term b, RoundingMode mode) {
    Integer scale = DecimalScales.usual(a);
    if (scale != null && machine.decide(UsualConditions.hasTheScale(a, scale))) {
      return quotient(a, b, scale, mode);
    }
    if (mode == RoundingMode.UNNECESSARY) {
      return null;
    }
    requireADivisor(b);
    Function<List<Object>, Object> body =
        values -> ((BigDecimal) values.get(0)).divide((BigDecimal) values.get(1), mode);
    return Terms.call(
        PureFunction.of(List.of("divide", mode), "%s.divide(%s, " + mode + ")", body),
        Sort.DECIMAL,
        a,
        b);
  }

  private static Term moved(Term a, int places) {
    Integer scale = a.bounds().scale();
    if (scale == null) {
      Term power = Terms.of(BigDecimal.ONE.scaleByPowerOfTen(places));
      return near(
          List.of("move", places),
          "(%s / %s)",
          a,
          power,
          BigDecimal.ZERO,
          (x, y) -> x.movePointLeft(places));
    }
    Term product = Terms.multiply(a, Terms.of(BigDecimal.valueOf(1, places)));
    return scale + places >= 0 || places == 0
        ? product
        : Terms.detailed(Op.ROUND, Sort.DECIMAL, new Rounding(0, RoundingMode.DOWN), product, ONE);
  }

  private Term quotient(Term a, Term b, int scale, RoundingMode mode) {
    requireADivisor(b);
    if (b.equals(ONE) && Objects.equals(a.bounds().scale(), scale)) {
      return a;
    }
    boolean exact = mode == RoundingMode.UNNECESSARY;
    Term rounded =
        Terms.detailed(
            Op.ROUND, Sort.DECIMAL, new Rounding(scale, exact ? RoundingMode.DOWN : mode), a, b);
    if (exact) {
      machine.require(Conditions.equal(Terms.multiply(rounded, b), a), ArithmeticException::new);
    }
    return rounded;
  }

  private void requireADivisor(Term b) {
    machine.require(Conditions.isNonZero(b), ArithmeticException::new);
  }

  /** Without a rounding, only a divisor of a power of ten is sure not to throw. */
  private static @Nullable Term exactQuotient(Term a, Term b) {
    if (!(b.detail() instanceof BigDecimal divisor) || divisor.signum() == 0) {
      return null;
    }
    BigInteger digits = divisor.unscaledValue().abs();
    boolean terminates = BigInteger.TEN.pow(digits.bitLength()).mod(digits).signum() == 0;
    return terminates
        ? near("divide", "(%s / %s)", a, b, BigDecimal.ZERO, BigDecimal::divide)
        : null;
  }

  private @Nullable Term toPrecision(LibraryCall call, Term a, MathContext context) {
    if (context.getPrecision() == 0 || context.getRoundingMode() == RoundingMode.UNNECESSARY) {
      return null;
    }
    BigDecimal error = BigDecimal.ONE.movePointLeft(context.getPrecision() - 1);
    if (call.name().equals("divide")) {
      requireADivisor(call.term(1));
      Object key = List.of("divide", context);
      return near(key, "(%s / %s)", a, call.term(1), error, (x, y) -> x.divide(y, context));
    }
    Term exact =
        switch (call.name()) {
          case "round" -> a;
          case "add" -> Terms.add(a, call.term(1));
          case "subtract" -> Terms.subtract(a, call.term(1));
          case "multiply" -> Terms.multiply(a, call.term(1));
          default -> null;
        };
    String format = "%s.round(" + context.getPrecision() + " digits)";
    return exact == null
        ? null
        : near(context, format, exact, ONE, error, (x, y) -> x.round(context));
  }

  private static Term near(
      Object key,
      String format,
      Term a,
      Term b,
      BigDecimal error,
      BinaryOperator<BigDecimal> body) {
    Function<List<Object>, Object> applied =
        values -> body.apply((BigDecimal) values.get(0), (BigDecimal) values.get(1));
    return Terms.call(PureFunction.of(key, format, applied).near(error), Sort.DECIMAL, a, b);
  }
}
