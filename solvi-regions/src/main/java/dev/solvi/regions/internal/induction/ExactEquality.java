package dev.solvi.regions.internal.induction;

import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Op;
import dev.solvi.regions.internal.term.Rounding;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.IntStream;

/**
 * When no code can tell two values apart. That is more than {@code ==} asks: decimals must have one
 * scale, and zeros one sign.
 */
record ExactEquality(FreeValues free) {

  /** Returns a condition that implies it, for each pair of terms. */
  Term of(List<Term> a, List<Term> b) {
    return a.size() != b.size()
        ? Conditions.FALSE
        : Conditions.all(
            IntStream.range(0, a.size()).mapToObj(i -> of(a.get(i), b.get(i))).toList());
  }

  private Term of(Term one, Term other) {
    Term a = one.definition();
    Term b = other.definition();
    if (a.equals(b) || a.sort() != b.sort() || (a.isConstant() && b.isConstant())) {
      return Terms.of(a.equals(b));
    }
    if (a.sort().isFloating()) {
      return areCongruent(a, b)
          ? Conditions.TRUE
          : Conditions.and(Conditions.equal(a, b), Conditions.isNonZero(a));
    }
    if (a.sort() != Sort.DECIMAL) {
      return Conditions.equal(a, b);
    }
    return areCongruent(a, b)
        ? Conditions.TRUE
        : Conditions.and(Conditions.equal(a, b), Conditions.equal(scaleOf(a), scaleOf(b)));
  }

  /** Whether two terms are written alike, but for the order of summands and factors. */
  private static boolean areCongruent(Term one, Term other) {
    Term a = one.definition();
    Term b = other.definition();
    int count = a.arguments().size();
    if (a.equals(b)
        || count == 0
        || a.op() != b.op()
        || a.sort() != b.sort()
        || a.depth() != b.depth()
        || !a.detail().equals(b.detail())
        || count != b.arguments().size()) {
      return a.equals(b);
    }
    return IntStream.range(0, count).allMatch(i -> areCongruent(a.argument(i), b.argument(i)))
        || ((a.op() == Op.ADD || a.op() == Op.MULTIPLY)
            && areCongruent(a.argument(0), b.argument(1))
            && areCongruent(a.argument(1), b.argument(0)));
  }

  private Term scaleOf(Term named) {
    Term decimal = named.definition();
    return switch (decimal.op()) {
      case CONSTANT -> Terms.of((long) ((BigDecimal) decimal.detail()).scale());
      case ROUND -> Terms.of((long) ((Rounding) decimal.detail()).scale());
      case NEGATE -> scaleOf(decimal.argument(0));
      case MULTIPLY -> Terms.add(scaleOf(decimal.argument(0)), scaleOf(decimal.argument(1)));
      case IF ->
          Terms.choose(
              decimal.argument(0), scaleOf(decimal.argument(1)), scaleOf(decimal.argument(2)));
      case ADD, SUBTRACT -> {
        Term a = scaleOf(decimal.argument(0));
        Term b = scaleOf(decimal.argument(1));
        yield Terms.choose(Conditions.less(a, b), b, a);
      }
      default ->
          decimal.op() == Op.CONVERT && decimal.argument(0).sort().isIntegral()
              ? Terms.of(0L)
              : Terms.convert(free.of(List.of("scale", decimal), int.class), Sort.LONG);
    };
  }
}
