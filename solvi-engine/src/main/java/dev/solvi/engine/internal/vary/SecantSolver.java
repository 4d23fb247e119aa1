package dev.solvi.engine.internal.vary;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.coverage.ComparedValues;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the input at which a comparison flips. The difference of its operands is taken as a
 * function of the input, and the secant method finds that function's root by running the code.
 */
final class SecantSolver {
  private static final int MAX_SECANT_STEPS = 6;

  /** A root with up to this many decimal places is tried exactly, even between two steps. */
  private static final int MAX_ROOT_SCALE = 4;

  /** Runs the state with a value in the slot, and returns what that run compared. */
  interface Attempt {
    List<ComparedValues> with(JsonNode value);
  }

  private SecantSolver() {}

  /** Moves the slot's value to see which comparisons depend on it, and solves each of those. */
  static void solve(
      InputSlot slot, NumberAxis axis, List<ComparedValues> comparisons, Attempt attempt) {
    BigDecimal start = slot.position();
    Map<Long, BigDecimal> gaps = gaps(comparisons);
    // A long stride changes operands that are rounded or counted in years; one step would not.
    BigDecimal stride =
        axis.isNumeric()
            ? start.abs().movePointLeft(1).max(axis.step().movePointRight(1))
            : BigDecimal.valueOf(
                axis.unit() == NumberAxis.Unit.DAY || axis.unit() == NumberAxis.Unit.MONTH
                    ? 731
                    : 172_800);
    for (BigDecimal offset : List.of(axis.step(), stride, stride.negate())) {
      BigDecimal shifted = axis.snap(start.add(offset));
      Map<Long, BigDecimal> moved =
          gaps.isEmpty() ? Map.of() : gaps(attempt.with(axis.value(shifted)));
      for (var gap : List.copyOf(gaps.entrySet())) {
        BigDecimal now = moved.get(gap.getKey());
        if (now != null && now.compareTo(gap.getValue()) != 0) {
          findRoot(
              axis,
              gap.getKey(),
              new Point(start, gap.getValue()),
              new Point(shifted, now),
              attempt);
          gaps.remove(gap.getKey());
        } else if (now != null && offset.compareTo(stride) == 0) {
          gaps.remove(gap.getKey());
        }
      }
    }
  }

  private record Point(BigDecimal position, BigDecimal gap) {}

  private static void findRoot(
      NumberAxis axis, long key, Point first, Point second, Attempt attempt) {
    Point earlier = first;
    Point later = second;
    NumberAxis fine = axis;
    for (int i = 0;
        i < MAX_SECANT_STEPS
            && later.gap().signum() != 0
            && later.gap().compareTo(earlier.gap()) != 0;
        i++) {
      BigDecimal root =
          later
              .position()
              .subtract(
                  later
                      .gap()
                      .multiply(later.position().subtract(earlier.position()))
                      .divide(later.gap().subtract(earlier.gap()), MathContext.DECIMAL128));
      int places = root.setScale(9, RoundingMode.HALF_UP).stripTrailingZeros().scale();
      fine = places <= MAX_ROOT_SCALE ? axis.refined(places) : axis;
      BigDecimal gap = gaps(attempt.with(fine.value(root))).get(key);
      earlier = later;
      later = new Point(fine.snap(root), requireNonNullElse(gap, BigDecimal.ZERO));
    }
    fine.around(later.position()).forEach(attempt::with);
  }

  private static Map<Long, BigDecimal> gaps(List<ComparedValues> all) {
    var gaps = new LinkedHashMap<Long, BigDecimal>();
    for (ComparedValues operands : all) {
      BigDecimal left = AxisPositions.of(operands.left());
      BigDecimal right = AxisPositions.of(operands.right());
      if (left != null && right != null) {
        gaps.put(operands.key(), left.subtract(right, MathContext.DECIMAL128));
      }
    }
    return gaps;
  }
}
