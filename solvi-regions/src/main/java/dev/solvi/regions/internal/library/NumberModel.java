package dev.solvi.regions.internal.library;

import dev.solvi.internal.bind.Types;
import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.LibraryCall;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.term.Bounds;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Op;
import dev.solvi.regions.internal.term.PureFunction;
import dev.solvi.regions.internal.term.SignedZeros;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import dev.solvi.regions.internal.term.UsualConditions;
import java.math.RoundingMode;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code Math}, and the wrapper classes of primitives. */
record NumberModel(SymbolicMachine machine) implements LibraryModel {
  /** These, and the wrapper classes. */
  private static final Set<Class<?>> OWNERS =
      Set.of(Math.class, StrictMath.class, Number.class, Comparable.class);

  private static final PureFunction ROOT =
      PureFunction.of("sqrt", "Math.sqrt(%s)", values -> Math.sqrt((Double) values.get(0)))
          .obeying(PureFunction.Law.SQUARE_ROOT);

  @Override
  public @Nullable ConcolicValue apply(LibraryCall call) {
    if (!(OWNERS.contains(call.owner()) || Sort.of(call.owner()).isPrimitive())
        || !call.arguments().stream().allMatch(each -> each.sort().isPrimitive())) {
      return null;
    }
    Term result =
        call.count() == 1 ? unary(call, call.term(0)) : call.count() == 2 ? binary(call) : null;
    return result == null ? null : machine.value(result, call.result());
  }

  private @Nullable Term unary(LibraryCall call, Term a) {
    Sort sort = Sort.of(call.result());
    return switch (call.name()) {
      case "valueOf",
          "new",
          "booleanValue",
          "charValue",
          "intValue",
          "longValue",
          "floatValue",
          "doubleValue" ->
          Terms.convert(a, sort);
      case "byteValue", "shortValue" -> call.get(0).type() == Types.boxed(call.result()) ? a : null;
      case "abs" -> Terms.named(abs(a), "Math.abs(%s)", a);
      case "signum" -> Terms.convert(signum(a), sort);
      case "floor" -> rounded(call, a, RoundingMode.FLOOR);
      case "ceil" -> rounded(call, a, RoundingMode.CEILING);
      case "rint" -> rounded(call, a, RoundingMode.HALF_EVEN);
      case "round" -> rounded(call, a, RoundingMode.HALF_UP);
      case "sqrt" -> Terms.call(ROOT, Sort.DOUBLE, a);
      case "isNaN" -> Conditions.isNaN(a);
      case "isInfinite" -> Conditions.isInfinite(a);
      case "isFinite" -> Terms.named(Conditions.isFinite(a), "Double.isFinite(%s)", a);
      case "toIntExact" -> exact(Terms.convert(a, Sort.DECIMAL), Terms.convert(a, sort));
      case "negateExact" -> exact(Terms.negate(Terms.convert(a, Sort.DECIMAL)), Terms.negate(a));
      default -> null;
    };
  }

  private static Term abs(Term a) {
    return SignedZeros.isNegativeZero(a).equals(Conditions.FALSE)
        ? Terms.abs(a)
        : Terms.choose(Conditions.isNonZero(a), Terms.abs(a), Terms.like(a, 0));
  }

  private static Term signum(Term a) {
    Term zero = Terms.like(a, 0);
    Term notNegative = Terms.choose(Conditions.less(zero, a), Terms.like(a, 1), a);
    Term sign = Terms.choose(Conditions.less(a, zero), Terms.like(a, -1), notNegative);
    return Terms.named(sign, "signum(%s)", a);
  }

  private static Term rounded(LibraryCall call, Term a, RoundingMode mode) {
    Term whole = Terms.detailed(Op.RINT, Sort.DOUBLE, mode, Terms.convert(a, Sort.DOUBLE));
    return Terms.named(
        Terms.convert(whole, Sort.of(call.result())), "Math." + call.name() + "(%s)", a);
  }

  private @Nullable Term binary(LibraryCall call) {
    Term a = call.get(0).number();
    Term b = Terms.convert(call.get(1).number(), a.sort());
    return switch (call.name()) {
      case "min", "max" -> extreme(machine, a, b, call.name().equals("max"));
      case "sum" -> Terms.add(a, b);
      case "compare", "compareTo" -> comparison(call, a, b);
      case "addExact" -> exact(Op.ADD, a, b);
      case "subtractExact" -> exact(Op.SUBTRACT, a, b);
      case "multiplyExact" -> exact(Op.MULTIPLY, a, b);
      case "floorDiv", "floorMod" -> {
        machine.require(Conditions.isNonZero(b), ArithmeticException::new);
        Term result =
            call.name().equals("floorDiv") ? Terms.floorDivide(a, b) : Terms.floorModulo(a, b);
        String format = "Math." + call.name() + "(%s, %s)";
        yield Terms.named(Terms.convert(result, Sort.of(call.result())), format, a, b);
      }
      default -> null;
    };
  }

  /** Branches for a minimum or maximum, so that reaching a cap is a region of its own. */
  static Term extreme(SymbolicMachine machine, Term a, Term b, boolean greater) {
    if (machine.decide(Conditions.isNaN(a))) {
      return a;
    }
    if (machine.decide(Conditions.isNaN(b))
        || machine.decide(greater ? Conditions.less(a, b) : Conditions.less(b, a))) {
      return b;
    }
    Term ofZeros = greater ? Terms.like(a, 0) : Terms.negate(Terms.like(a, 0));
    Term usual = UsualConditions.areNoOppositeZeros(a, b);
    // Where the sign of a computed zero is hard to settle, it is left to whatever looks at it.
    return a.depth() == 1 && b.depth() == 1
        ? machine.decide(usual) ? a : ofZeros
        : usual.isConstant() ? a : Terms.named(Terms.choose(usual, a, ofZeros), "%s", a);
  }

  private Term comparison(LibraryCall call, Term a, Term b) {
    if (Set.of(Character.class, Byte.class, Short.class).contains(call.get(0).type())) {
      return Terms.subtract(a, b);
    }
    boolean firstIsNaN = machine.decide(Conditions.isNaN(a));
    boolean secondIsNaN = machine.decide(Conditions.isNaN(b));
    if (firstIsNaN || secondIsNaN) {
      return Terms.of(Boolean.compare(firstIsNaN, secondIsNaN));
    }
    return machine.decide(UsualConditions.areNoOppositeZeros(a, b))
        ? Terms.compare(a, b)
        : Terms.of(machine.decide(SignedZeros.isNegativeZero(a)) ? -1 : 1);
  }

  private Term exact(Op op, Term a, Term b) {
    return exact(
        Terms.arithmetic(op, Terms.convert(a, Sort.DECIMAL), Terms.convert(b, Sort.DECIMAL)),
        Terms.arithmetic(op, a, b));
  }

  private Term exact(Term unbounded, Term wrapped) {
    Bounds all = wrapped.sort() == Sort.INT ? Bounds.INT : Bounds.LONG;
    if (wrapped.bounds().wraps()) {
      machine.require(
          Conditions.between(unbounded, all.low().longValue(), all.high().longValue()),
          ArithmeticException::new);
    }
    return wrapped;
  }
}
