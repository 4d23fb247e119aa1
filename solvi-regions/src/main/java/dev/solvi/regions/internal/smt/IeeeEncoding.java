package dev.solvi.regions.internal.smt;

import static dev.solvi.regions.internal.smt.SmtProblem.s;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.solvi.regions.internal.term.Op;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Variable;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Encodes conditions on floating point in the exact IEEE theory. It is slow, and the last resort.
 */
public final class IeeeEncoding {
  private static final Map<Op, String> OPERATORS =
      Map.ofEntries(
          Map.entry(Op.NOT, "not"),
          Map.entry(Op.AND, "and"),
          Map.entry(Op.OR, "or"),
          Map.entry(Op.IF, "ite"),
          Map.entry(Op.LESS, "fp.lt"),
          Map.entry(Op.AT_MOST, "fp.leq"),
          Map.entry(Op.EQUAL, "fp.eq"),
          Map.entry(Op.NEGATE, "fp.neg"),
          Map.entry(Op.ADD, "fp.add RNE"),
          Map.entry(Op.SUBTRACT, "fp.sub RNE"),
          Map.entry(Op.MULTIPLY, "fp.mul RNE"),
          Map.entry(Op.DIVIDE, "fp.div RNE"));

  private final SmtProblem script = new SmtProblem();
  private final Map<Term, String> encoded = new HashMap<>();

  private final Extent extent;

  private IeeeEncoding(Extent extent) {
    this.extent = extent;
  }

  /** Returns the problem, unless a condition needs another theory. */
  public static Optional<SmtProblem> of(List<Term> conditions, Extent extent) {
    Set<Term> parts = Term.parts(conditions);
    if (!parts.stream().allMatch(IeeeEncoding::canEncode)) {
      return Optional.empty();
    }
    var problem = new IeeeEncoding(extent);
    parts.forEach(part -> problem.encoded.put(part, problem.encode(part)));
    conditions.forEach(condition -> problem.script.assume(problem.nameOf(condition)));
    return Optional.of(problem.script);
  }

  private static boolean canEncode(Term term) {
    return (term.sort().isFloating() || term.sort() == Sort.BOOL)
        && (term.arguments().isEmpty()
            || OPERATORS.containsKey(term.op())
            || term.op() == Op.CONVERT)
        && !(term.op() == Op.EQUAL && term.argument(0).sort() == Sort.BOOL);
  }

  private String nameOf(Term term) {
    return requireNonNull(encoded.get(term.definition()));
  }

  private String encode(Term term) {
    if (term.detail() instanceof Variable variable) {
      return variable(variable);
    }
    if (term.isConstant()) {
      return term.sort() == Sort.BOOL
          ? term.detail().toString()
          : constant(term.sort(), (Number) term.detail());
    }
    String sort =
        term.sort() == Sort.BOOL ? "Bool" : term.sort() == Sort.FLOAT ? "Float32" : "Float64";
    String operator = OPERATORS.getOrDefault(term.op(), cast(term.sort()) + " RNE");
    String[] operands = term.arguments().stream().map(this::nameOf).toArray(String[]::new);
    return script.define(sort, s(operator, operands));
  }

  private String variable(Variable variable) {
    Sort sort = variable.sort();
    String bits =
        script.declare(
            sort == Sort.BOOL ? "Bool" : sort == Sort.FLOAT ? "(_ BitVec 32)" : "(_ BitVec 64)");
    script.readFrom(bits, variable, text -> value(sort, text));
    if (sort == Sort.BOOL) {
      return bits;
    }
    String value = s(cast(sort), bits);
    boolean odd = extent != Extent.USUAL && variable.reach().oddFloats();
    double largest =
        odd ? Double.POSITIVE_INFINITY : sort == Sort.FLOAT ? Float.MAX_VALUE : Double.MAX_VALUE;
    String low = constant(sort, requireNonNullElse(variable.low(), -largest));
    String high = constant(sort, requireNonNullElse(variable.high(), largest));
    String inRange = s("fp.leq", low, value, high);
    script.assume(
        variable.role() == Variable.Role.VALUE_OR_NAN || (odd && variable.admits(Double.NaN))
            ? s("or", inRange, s("fp.isNaN", value))
            : inRange);
    if (!odd) {
      script.assume(s("distinct", value, constant(sort, -0.0)));
    }
    return value;
  }

  private static String cast(Sort sort) {
    return sort == Sort.FLOAT ? "(_ to_fp 8 24)" : "(_ to_fp 11 53)";
  }

  private static String constant(Sort sort, Number value) {
    String bits =
        sort == Sort.FLOAT
            ? "#x%08x".formatted(Float.floatToIntBits(value.floatValue()))
            : "#x%016x".formatted(Double.doubleToLongBits(value.doubleValue()));
    return s(cast(sort), bits);
  }

  private static Object value(Sort sort, String text) {
    return switch (sort) {
      case BOOL -> Boolean.valueOf(text);
      case FLOAT -> Float.valueOf(Float.intBitsToFloat(new BigInteger(text).intValue()));
      default -> Double.valueOf(Double.longBitsToDouble(new BigInteger(text).longValue()));
    };
  }
}
