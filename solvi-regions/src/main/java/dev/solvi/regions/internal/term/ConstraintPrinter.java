package dev.solvi.regions.internal.term;

import static dev.solvi.regions.internal.term.TermPrinter.constraint;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Prints a path condition briefly, merging all conditions on one value into one constraint. */
public final class ConstraintPrinter {
  /** One end of a range. */
  private record End(Term value, boolean strict) {}

  /** What is known of one value. */
  private static final class ValueRange {
    @Nullable End low;
    @Nullable End high;
    @Nullable Term exactly;
    @Nullable Term options;
    final List<Term> excluded = new ArrayList<>();
  }

  /** Keyed by the constrained value. Any other condition is its own key, with no range. */
  private final Map<Term, @Nullable ValueRange> known = new LinkedHashMap<>();

  private ConstraintPrinter() {}

  /**
   * Returns constraints that hold where all the conditions do.
   *
   * @param neverNaN whether they keep a floating-point term from being NaN
   */
  public static List<Constraint> of(List<Term> conditions, Predicate<Term> neverNaN) {
    var constraints = new ConstraintPrinter();
    narrowed(conditions).forEach(condition -> constraints.add(condition, neverNaN));
    var all = new ArrayList<Constraint>();
    constraints.known.forEach(
        (term, range) ->
            all.addAll(range == null ? List.of(constraint(term)) : describe(term, range)));
    return all.stream().distinct().toList();
  }

  /**
   * Takes from each list of alternatives those that are ruled out, and drops a list that a shorter
   * one implies.
   */
  private static List<Term> narrowed(List<Term> conditions) {
    Set<Term> ruledOut =
        conditions.stream()
            .flatMap(each -> alternatives(Conditions.not(each)).stream())
            .collect(toSet());
    List<Term> open = conditions.stream().map(each -> without(ruledOut, each)).toList();
    return open.stream()
        .filter(each -> !isImpliedNonNull(each, open) && !isImpliedDisjunction(each, open))
        .toList();
  }

  private static Term without(Set<Term> ruledOut, Term condition) {
    return condition.op() == Op.OR
        ? Conditions.any(
            condition.arguments().stream().filter(part -> !ruledOut.contains(part)).toList())
        : condition;
  }

  private static boolean isImpliedDisjunction(Term condition, List<Term> all) {
    return condition.op() == Op.OR
        && all.stream()
            .filter(other -> !other.equals(condition))
            .anyMatch(other -> condition.arguments().containsAll(alternatives(other)));
  }

  /** Whether a condition says "not null" of a value that another condition reads. */
  private static boolean isImpliedNonNull(Term condition, List<Term> all) {
    return condition.op() == Op.NOT
        && condition.argument(0).detail() instanceof Variable flag
        && (flag.role() == Variable.Role.NULLNESS || flag.role() == Variable.Role.EMPTINESS)
        && all.stream()
            .flatMap(other -> other.variables().stream())
            .anyMatch(
                other ->
                    !other.equals(flag)
                        && other.id().matches(Pattern.quote(flag.id()) + "([.\\[@].*)?"));
  }

  private static List<Term> alternatives(Term condition) {
    return condition.op() == Op.OR ? condition.arguments() : List.of(condition);
  }

  private void add(Term condition, Predicate<Term> neverNaN) {
    if (UsualConditions.goesWithoutSaying(condition)) {
      return;
    }
    boolean negated = condition.op() == Op.NOT;
    Term bare = negated ? condition.argument(0) : condition;
    if (condition.op() == Op.AND || (negated && bare.op() == Op.OR)) {
      bare.arguments().forEach(part -> add(negated ? Conditions.not(part) : part, neverNaN));
    } else if (condition.op() == Op.ONE_OF) {
      ValueRange range = rangeOf(condition.argument(0));
      range.options = range.options == null ? condition : Conditions.and(range.options, condition);
    } else if (bare.op() == Op.EQUAL && bare.argument(1).isConstant() && negated) {
      rangeOf(bare.argument(0)).excluded.add(bare.argument(1));
    } else if (bare.op() == Op.EQUAL && bare.argument(1).isConstant()) {
      rangeOf(bare.argument(0)).exactly = bare.argument(1);
    } else if (Conditions.ordering(bare) != null
        && (!negated || bare.arguments().stream().allMatch(neverNaN))) {
      order(
          bare.argument(negated ? 1 : 0),
          bare.argument(negated ? 0 : 1),
          (bare.op() == Op.LESS) != negated);
    } else {
      known.putIfAbsent(condition, null);
    }
  }

  private void order(Term lower, Term upper, boolean strict) {
    if (upper.isConstant()) {
      ValueRange range = rangeOf(lower);
      range.high = tighter(range.high, new End(upper, strict), -1);
    } else if (lower.isConstant()) {
      ValueRange range = rangeOf(upper);
      range.low = tighter(range.low, new End(lower, strict), 1);
    } else {
      known.putIfAbsent(Terms.apply(strict ? Op.LESS : Op.AT_MOST, Sort.BOOL, lower, upper), null);
    }
  }

  private ValueRange rangeOf(Term value) {
    return requireNonNull(known.computeIfAbsent(value, unused -> new ValueRange()));
  }

  private static int compare(Term constant, End end) {
    return JavaSemantics.compare(constant.detail(), end.value().detail(), 0);
  }

  private static End tighter(@Nullable End old, End end, int inwards) {
    int moved = old == null ? 1 : compare(end.value(), old) * inwards;
    return old == null || moved > 0 || (moved == 0 && end.strict()) ? end : old;
  }

  private static List<Constraint> describe(Term value, ValueRange range) {
    if (range.options != null) {
      return List.of(constraint(range.options));
    }
    End low = range.low;
    End high = range.high;
    Term exactly = range.exactly != null ? range.exactly : only(value, low, high);
    if (exactly != null) {
      return List.of(constraint(Terms.apply(Op.EQUAL, Sort.BOOL, value, exactly)));
    }
    var excluded = new ArrayList<Constraint>();
    for (Term constant : range.excluded) {
      int above = low == null ? 1 : compare(constant, low);
      int below = high == null ? -1 : compare(constant, high);
      low = above == 0 ? new End(constant, true) : low;
      high = below == 0 ? new End(constant, true) : high;
      if (above > 0 && below < 0) {
        excluded.add(constraint(Conditions.not(Terms.apply(Op.EQUAL, Sort.BOOL, value, constant))));
      }
    }
    Stream<String> interval = Stream.ofNullable(interval(value, low, high));
    return Stream.concat(interval.map(text -> new Constraint(text, false)), excluded.stream())
        .toList();
  }

  /** Returns the one value that a range leaves, or null. */
  private static @Nullable Term only(Term value, @Nullable End low, @Nullable End high) {
    if (!value.sort().isIntegral()) {
      return low != null
              && high != null
              && JavaSemantics.compare(low.value().detail(), high.value().detail(), 1) == 0
          ? low.value()
          : null;
    }
    if (high == null
        && value.variables().stream().anyMatch(each -> each.name().endsWith(".size()"))) {
      return null; // the longest list that is tried stands for all longer ones
    }
    long first =
        low == null
            ? value.bounds().low().longValue()
            : ((Number) low.value().detail()).longValue() + (low.strict() ? 1 : 0);
    long last =
        high == null
            ? value.bounds().high().longValue()
            : ((Number) high.value().detail()).longValue() - (high.strict() ? 1 : 0);
    return first == last ? Terms.like(value, first) : null;
  }

  private static @Nullable String interval(Term value, @Nullable End low, @Nullable End high) {
    String name = TermPrinter.side(value);
    if (high == null) {
      return low == null
          ? null
          : name + (low.strict() ? " > " : " >= ") + TermPrinter.beside(value, low.value());
    }
    String from =
        low == null ? "" : TermPrinter.beside(value, low.value()) + (low.strict() ? " < " : " <= ");
    return from + name + (high.strict() ? " < " : " <= ") + TermPrinter.beside(value, high.value());
  }
}
