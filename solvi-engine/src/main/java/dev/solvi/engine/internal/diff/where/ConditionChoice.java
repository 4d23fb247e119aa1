package dev.solvi.engine.internal.diff.where;

import static dev.solvi.engine.internal.report.ValueDisclosure.SMALLEST_CROWD;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;

/**
 * Chooses one more condition that holds for a whole group, and for the fewest other decisions.
 *
 * @param there the decisions that meet the conditions so far
 * @param quoted the numbers and dates that the group's causes quote
 */
record ConditionChoice(
    DecisionProfiler system, CellCounts group, CellCounts there, Set<String> quoted) {
  private static final int MAX_LISTED = 4;

  /** How often a group that lies anywhere may seem to lie somewhere. */
  private static final double CHANCE = 0.01;

  /** A condition must rule out at least one in so many of the other decisions. */
  private static final int LEAST_GAIN = 5;

  /** Returns the best condition on a field that is not yet spent. */
  Optional<FieldCondition> best(Set<Integer> spent) {
    return there.fields().stream()
        .filter(field -> !spent.contains(field))
        .flatMap(field -> candidates(field).stream())
        .filter(condition -> group.count(condition) == group.total())
        .filter(condition -> narrows(there.total(), there.count(condition)))
        .min(
            Comparator.<FieldCondition>comparingLong(there::count)
                .thenComparing(condition -> condition.text().contains(" != "))
                .thenComparing(condition -> condition.text().length())
                .thenComparing(FieldCondition::text));
  }

  /**
   * Whether it says something that all the group lies in a part of some decisions. It does not if
   * the part is nearly all of them, or if a group of this size might lie there by chance.
   */
  private boolean narrows(long whole, long part) {
    long ruledOut = whole - part;
    if (ruledOut < SMALLEST_CROWD || ruledOut * LEAST_GAIN < whole - group.total()) {
      return false;
    }
    double chance = there.fields().size();
    for (long i = 0; i < group.total() && chance > CHANCE; i++) {
      chance *= (double) (part - i) / (double) (whole - i);
    }
    return chance <= CHANCE;
  }

  private List<FieldCondition> candidates(int field) {
    CellScale scale = system.scale;
    String name = system.field(field).name();
    Set<Integer> cells = group.cells(field);
    var candidates = new ArrayList<FieldCondition>();
    // Deeper down, a record may lack what was there: a lazy association, or a read never made.
    if (system.field(field).depth() == 1) {
      candidates.add(FieldCondition.oneOf(field, Set.of(CellScale.ABSENT), name + " == null"));
      candidates.add(
          FieldCondition.between(field, CellScale.UNKNOWN, Integer.MAX_VALUE, name + " != null"));
    }
    for (Thresholds thresholds : List.of(scale.numbers, scale.dates)) {
      if (!cells.isEmpty() && cells.stream().allMatch(thresholds::has)) {
        range(field, thresholds).ifPresent(candidates::add);
      }
    }
    if (!cells.isEmpty()
        && cells.size() <= MAX_LISTED
        && cells.stream().allMatch(cell -> isCommonConstant(group, field, cell))) {
      String list = cells.stream().map(scale::spelling).sorted().collect(joining(", "));
      String test = cells.size() == 1 ? " == " + list : " in (" + list + ")";
      candidates.add(FieldCondition.oneOf(field, cells, name + test));
    }
    for (int cell : there.cells(field)) {
      if (isCommonConstant(there, field, cell)) {
        candidates.add(FieldCondition.not(field, cell, name + " != " + scale.spelling(cell)));
      }
    }
    return candidates;
  }

  private boolean isCommonConstant(CellCounts among, int field, int cell) {
    return system.scale.isConstant(cell)
        && among.count(field, other -> other == cell) >= SMALLEST_CROWD;
  }

  private Optional<FieldCondition> range(int field, Thresholds thresholds) {
    int lowest = Collections.min(group.cells(field));
    int highest = Collections.max(group.cells(field));
    int to =
        bound(field, thresholds, highest + 1, thresholds.end, cut -> count(field, lowest, cut));
    int from = bound(field, thresholds, lowest, thresholds.start, cut -> count(field, cut, to));
    return from == thresholds.start && to == thresholds.end
        ? Optional.empty()
        : Optional.of(
            FieldCondition.between(
                field, from, to, thresholds.describe(system.field(field).name(), from, to)));
  }

  private long count(int field, int from, int to) {
    return there.count(field, cell -> from <= cell && cell < to);
  }

  /**
   * Returns a cut from the tightest to the open end. Any constant may happen to lie near the group,
   * so the likelier kinds come first, and another replaces them only if it is clearly better.
   */
  private int bound(
      int field, Thresholds thresholds, int tightest, int open, IntToLongFunction inside) {
    IntPredicate isQuoted = cut -> quoted.contains(thresholds.spellingAt(cut));
    IntPredicate isBelow = cut -> thresholds.sideOf(cut) == Thresholds.Side.BELOW;
    IntPredicate isCompared = thresholds::isCompared;
    IntPredicate fits = isQuoted.or(cut -> system.hasFractions(field) || thresholds.isWhole(cut));
    int best = open;
    for (IntPredicate kind :
        List.<IntPredicate>of(
            isQuoted.and(isCompared),
            isQuoted.and(isBelow),
            isQuoted,
            isCompared,
            isBelow,
            cut -> true)) {
      int cut = tightest;
      while (cut != best && !kind.and(fits).test(cut)) {
        cut += Integer.signum(open - tightest);
      }
      if (narrows(inside.applyAsLong(best), inside.applyAsLong(cut))) {
        best = cut;
      }
    }
    return best;
  }
}
