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

/** Brings a comparison to its edge by running the code, whatever arithmetic lies on the way. */
final class Secant {
  private static final int MAX_SECANT_STEPS = 6;

  /** A root with up to this many decimal places is taken for the value that is meant. */
  private static final int TELLING_SCALE = 4;

  /** Runs the state with a value in the slot, and returns what that run compared. */
  interface Attempt {
    List<ComparedValues> with(JsonNode value);
  }

  private Secant() {}

  /**
   * Finds out which comparisons depend on a number or a date, through whatever arithmetic, and
   * closes each one's gap by the secant method.
   */
  static void solve(InputSlot slot, NumberAxis axis, List<ComparedValues> open, Attempt attempt) {
    BigDecimal start = slot.position();
    Map<Long, BigDecimal> gaps = gaps(open);
    // A long stride moves what is rounded or counted in years, where one step would not.
    BigDecimal stride =
        axis.isNumeric()
            ? start.abs().movePointLeft(1).max(axis.step().movePointRight(1))
            : BigDecimal.valueOf(
                axis.unit() == NumberAxis.Unit.DAY || axis.unit() == NumberAxis.Unit.MONTH
                    ? 731
                    : 172_800);
    for (BigDecimal nudge : List.of(axis.step(), stride, stride.negate())) {
      BigDecimal nudged = axis.snap(start.add(nudge));
      Map<Long, BigDecimal> moved =
          gaps.isEmpty() ? Map.of() : gaps(attempt.with(axis.value(nudged)));
      for (var gap : List.copyOf(gaps.entrySet())) {
        BigDecimal now = moved.get(gap.getKey());
        if (now != null && now.compareTo(gap.getValue()) != 0) {
          close(
              axis,
              gap.getKey(),
              new Point(start, gap.getValue()),
              new Point(nudged, now),
              attempt);
          gaps.remove(gap.getKey());
        } else if (now != null && nudge.compareTo(stride) == 0) {
          gaps.remove(gap.getKey());
        }
      }
    }
  }

  private record Point(BigDecimal position, BigDecimal gap) {}

  private static void close(NumberAxis axis, long key, Point first, Point second, Attempt attempt) {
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
      fine = places <= TELLING_SCALE ? axis.refined(places) : axis;
      BigDecimal gap = gaps(attempt.with(fine.value(root))).get(key);
      earlier = later;
      later = new Point(fine.snap(root), requireNonNullElse(gap, BigDecimal.ZERO));
    }
    fine.around(later.position()).forEach(attempt::with);
  }

  private static Map<Long, BigDecimal> gaps(List<ComparedValues> all) {
    var gaps = new LinkedHashMap<Long, BigDecimal>();
    for (ComparedValues operands : all) {
      BigDecimal left = Positions.of(operands.left());
      BigDecimal right = Positions.of(operands.right());
      if (left != null && right != null) {
        gaps.put(operands.key(), left.subtract(right, MathContext.DECIMAL128));
      }
    }
    return gaps;
  }
}
