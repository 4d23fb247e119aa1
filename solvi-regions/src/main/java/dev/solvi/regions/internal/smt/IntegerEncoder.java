package dev.solvi.regions.internal.smt;

import static dev.solvi.regions.internal.smt.SmtProblem.integer;
import static dev.solvi.regions.internal.smt.SmtProblem.s;

import dev.solvi.regions.internal.term.Bounds;
import dev.solvi.regions.internal.term.Op;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Term;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/**
 * {@code int} and {@code long} as unbounded integers that wrap explicitly, which solves far faster
 * than bit-vectors.
 */
record IntegerEncoder(SmtEncoding encoding, SmtProblem script) {

  /** Declares an integer within bounds. */
  String within(Bounds bounds) {
    String value = script.declare("Int");
    script.assume(s("<=", integer(bounds.low()), value, integer(bounds.high())));
    return value;
  }

  String encode(Term term) {
    if (term.op() == Op.CONVERT) {
      return converted(term, term.argument(0));
    }
    String[] operands = encoding.all(term);
    String a = operands[0];
    String b = operands[operands.length - 1];
    String exact =
        switch (term.op()) {
          case ADD -> s("+", operands);
          case SUBTRACT, NEGATE -> s("-", operands);
          case MULTIPLY -> s("*", operands);
          case DIVIDE -> s("ite", s(">=", a, "0"), s("div", a, b), s("-", s("div", s("-", a), b)));
          case REMAINDER ->
              s("ite", s(">=", a, "0"), s("mod", a, b), s("-", s("mod", s("-", a), b)));
          case BIT_AND -> and(term, a, b);
          case BIT_OR -> s("-", s("+", a, b), and(term, a, b));
          case BIT_XOR -> s("-", s("+", a, b), s("*", "2", and(term, a, b)));
          default -> throw new IllegalArgumentException(term.op() + " of whole numbers");
        };
    return term.bounds().wraps() ? wrapped(exact, term.sort(), term.op() != Op.MULTIPLY) : exact;
  }

  private String converted(Term term, Term from) {
    String value = encoding.of(from);
    if (from.sort().isIntegral() || from.sort() == Sort.DATE) {
      return term.bounds().wraps() ? wrapped(value, term.sort(), false) : value;
    }
    String truncated =
        s("ite", s(">=", value, "0.0"), s("to_int", value), s("-", s("to_int", s("-", value))));
    String cut = script.define("Int", truncated);
    if (from.sort() == Sort.DECIMAL) {
      return wrapped(cut, term.sort(), false);
    }
    String low = integer(term.bounds().low());
    String high = integer(term.bounds().high());
    String capped = s("ite", s(">=", value, s("to_real", high)), high, cut);
    String clamped = s("ite", s("<=", value, s("to_real", low)), low, capped);
    return s("ite", encoding.floats.isNaN(from), "0", clamped);
  }

  /** Encodes overflow. A sum wraps at most once, which needs no further unknown. */
  private String wrapped(String expression, Sort sort, boolean wrapsOnce) {
    Bounds range = sort == Sort.INT ? Bounds.INT : Bounds.LONG;
    String exact = script.define("Int", expression);
    String low = integer(range.low());
    String high = integer(range.high());
    String modulus = integer(BigInteger.ONE.shiftLeft(bits(sort)));
    if (encoding.approximate) {
      script.assume(s("<=", low, exact, high));
      return exact;
    }
    if (wrapsOnce) {
      String raised = s("ite", s("<", exact, low), s("+", exact, modulus), exact);
      return s("ite", s(">", exact, high), s("-", exact, modulus), raised);
    }
    String value = within(range);
    script.assume(s("=", value, s("-", exact, s("*", modulus, script.declare("Int")))));
    return value;
  }

  private String and(Term term, String a, String b) {
    if (term.argument(0).isConstant() || term.argument(1).isConstant()) {
      boolean first = term.argument(0).isConstant();
      return masked(first ? b : a, ((Number) term.argument(first ? 0 : 1).detail()).longValue());
    }
    String toBits = "(_ int2bv " + bits(term.sort()) + ")";
    return wrapped(s("bv2int", s("bvand", s(toBits, a), s(toBits, b))), term.sort(), true);
  }

  /** Each run of ones in the mask picks the difference of two remainders. */
  private static String masked(String value, long mask) {
    if (mask < 0) {
      return s("-", value, masked(value, ~mask));
    }
    var runs = new ArrayList<>(List.of("0", "0"));
    for (long rest = mask; rest != 0; ) {
      int from = Long.numberOfTrailingZeros(rest);
      int to = from + Long.numberOfTrailingZeros(~(rest >>> from));
      String upper = s("mod", value, integer(BigInteger.ONE.shiftLeft(to)));
      runs.add(s("-", upper, s("mod", value, integer(1L << from))));
      rest &= -1L << to;
    }
    return s("+", runs.toArray(String[]::new));
  }

  private static int bits(Sort sort) {
    return sort == Sort.INT ? Integer.SIZE : Long.SIZE;
  }
}
